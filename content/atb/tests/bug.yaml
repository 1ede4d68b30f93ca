# A bug bites every 4 s of its own clock, not when it lands, and last as it ends.

- name: A bug bites five times in 20 s
  units: &u { u: { team: heroes, stats: { mhp: 100, spd: 70 } } }
  params: &pins { bug: { damage: 3 } }
  steps:
    - apply: { effect: bug, target: u, seconds: 20 }
    - seconds: 25
    - expect: { u.hp: 85, u.effects: [] }
    - expect_events: [
        { type: damage, tick: 4 }, { type: damage, tick: 8 }, { type: damage, tick: 12 },
        { type: damage, tick: 16 }, { type: damage, tick: 20 },
      ]
    - expect_events: [
        { type: effect_removed, tick: 20 },
      ]

- name: A sixth bug evicts the oldest of five equals
  units: *u
  params: *pins
  steps:
    - apply: { effect: bug, target: u, seconds: 20 }
    - seconds: 0.5
    - apply: { effect: bug, target: u, seconds: 20 }
    - seconds: 0.5
    - apply: { effect: bug, target: u, seconds: 20 }
    - seconds: 0.5
    - apply: { effect: bug, target: u, seconds: 20 }
    - seconds: 0.5
    - apply: { effect: bug, target: u, seconds: 20 }
    - seconds: 0.5
    - apply: { effect: bug, target: u, seconds: 20 }
    - expect: { u.effects.bug: 5 }
    - seconds: 25
    - expect: { u.hp: 25, u.effects: [] }
    - expect_events: [
        { type: damage, tick: 4.5 }, { type: damage, tick: 5 }, { type: damage, tick: 5.5 },
        { type: damage, tick: 6 }, { type: damage, tick: 6.5 }, { type: damage, tick: 8.5 },
        { type: damage, tick: 9 }, { type: damage, tick: 9.5 }, { type: damage, tick: 10 },
        { type: damage, tick: 10.5 }, { type: damage, tick: 12.5 }, { type: damage, tick: 13 },
        { type: damage, tick: 13.5 }, { type: damage, tick: 14 }, { type: damage, tick: 14.5 },
        { type: damage, tick: 16.5 }, { type: damage, tick: 17 }, { type: damage, tick: 17.5 },
        { type: damage, tick: 18 }, { type: damage, tick: 18.5 }, { type: damage, tick: 20.5 },
        { type: damage, tick: 21 }, { type: damage, tick: 21.5 }, { type: damage, tick: 22 },
        { type: damage, tick: 22.5 },
      ]
    - expect_events: [
        { type: effect_removed, tick: 2.5 }, { type: effect_removed, tick: 20.5 },
        { type: effect_removed, tick: 21 }, { type: effect_removed, tick: 21.5 },
        { type: effect_removed, tick: 22 }, { type: effect_removed, tick: 22.5 },
      ]

- name: A sixth bug evicts the one with least time left
  units: *u
  params: *pins
  steps:
    - apply: { effect: bug, target: u, seconds: 17 }
    - seconds: 0.125
    - apply: { effect: bug, target: u, seconds: 13 }
    - seconds: 0.125
    - apply: { effect: bug, target: u, seconds: 9 }
    - seconds: 0.125
    - apply: { effect: bug, target: u, seconds: 14 }
    - seconds: 0.125
    - apply: { effect: bug, target: u, seconds: 15 }
    - seconds: 0.125
    - apply: { effect: bug, target: u, seconds: 10 }
    - expect: { u.effects.bug: 5 }
    - seconds: 25
    - expect: { u.hp: 55, u.effects: [] }
    - expect_events: [
        { type: damage, tick: 4 }, { type: damage, tick: 4.125 }, { type: damage, tick: 4.375 },
        { type: damage, tick: 4.5 }, { type: damage, tick: 4.625 }, { type: damage, tick: 8 },
        { type: damage, tick: 8.125 }, { type: damage, tick: 8.375 }, { type: damage, tick: 8.5 },
        { type: damage, tick: 8.625 }, { type: damage, tick: 12 }, { type: damage, tick: 12.125 },
        { type: damage, tick: 12.375 }, { type: damage, tick: 12.5 }, { type: damage, tick: 16 },
      ]
    - expect_events: [
        { type: effect_removed, tick: 0.625 }, { type: effect_removed, tick: 10.625 },
        { type: effect_removed, tick: 13.125 }, { type: effect_removed, tick: 14.375 },
        { type: effect_removed, tick: 15.5 }, { type: effect_removed, tick: 17 },
      ]
