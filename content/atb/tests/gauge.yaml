# A gauge of 100 at speed s fills in 100 / s seconds, rounded up to the millisecond.

- name: Haste and slow change the time between turns for 20 s, and readiness shortens it
  units:
    plain: { team: heroes, stats: { mhp: 100, spd: 28 }, skills: [shuffle] }
    hasted: { team: heroes, stats: { mhp: 100, spd: 42 } }
    slowed: { team: heroes, stats: { mhp: 100, spd: 46 } }
  skills:
    shuffle: { scope: self, readiness: 30 }
  params: &pins { haste: { power: 20 }, slow: { rate: 0.5 }, bug: { damage: 3 } }
  steps:
    - apply: { effect: haste, target: hasted, seconds: 20 }
    - apply: { effect: slow, target: slowed, seconds: 20 }
    - expect: { hasted.spd: 62, slowed.spd: 23 }
    - play: 33
    - expect_events: [
        { type: turn_began, unit: plain, tick: 3.572 }, { type: turn_began, unit: plain, tick: 6.072 },
        { type: turn_began, unit: plain, tick: 8.572 }, { type: turn_began, unit: plain, tick: 11.072 },
        { type: turn_began, unit: plain, tick: 13.572 }, { type: turn_began, unit: plain, tick: 16.072 },
        { type: turn_began, unit: plain, tick: 18.572 }, { type: turn_began, unit: plain, tick: 21.072 },
        { type: turn_began, unit: plain, tick: 23.572 }, { type: turn_began, unit: plain, tick: 26.072 },
      ]
    - expect_events: [
        { type: turn_began, unit: hasted, tick: 1.613 }, { type: turn_began, unit: hasted, tick: 3.226 },
        { type: turn_began, unit: hasted, tick: 4.839 }, { type: turn_began, unit: hasted, tick: 6.452 },
        { type: turn_began, unit: hasted, tick: 8.065 }, { type: turn_began, unit: hasted, tick: 9.678 },
        { type: turn_began, unit: hasted, tick: 11.291 }, { type: turn_began, unit: hasted, tick: 12.904 },
        { type: turn_began, unit: hasted, tick: 14.517 }, { type: turn_began, unit: hasted, tick: 16.13 },
        { type: turn_began, unit: hasted, tick: 17.743 }, { type: turn_began, unit: hasted, tick: 19.356 },
        { type: turn_began, unit: hasted, tick: 21.431 }, { type: turn_began, unit: hasted, tick: 23.812 },
        { type: turn_began, unit: hasted, tick: 26.193 },
      ]
    - expect_events: [
        { type: turn_began, unit: slowed, tick: 4.348 }, { type: turn_began, unit: slowed, tick: 8.696 },
        { type: turn_began, unit: slowed, tick: 13.044 }, { type: turn_began, unit: slowed, tick: 17.392 },
        { type: turn_began, unit: slowed, tick: 20.87 }, { type: turn_began, unit: slowed, tick: 23.044 },
        { type: turn_began, unit: slowed, tick: 25.218 }, { type: turn_began, unit: slowed, tick: 27.392 },
      ]
    - expect_events: [{ type: effect_removed, reason: expired, tick: 20, count: 2 }]

- name: A second haste or slow replaces the first
  units:
    hasted: { team: heroes, stats: { mhp: 100, spd: 70 } }
    slowed: { team: heroes, stats: { mhp: 100, spd: 70 } }
  params: *pins
  steps:
    - apply: { effect: haste, target: hasted, seconds: 6 }
    - apply: { effect: slow, target: slowed, seconds: 6 }
    - seconds: 2
    - apply: { effect: haste, target: hasted, seconds: 6 }
    - apply: { effect: slow, target: slowed, seconds: 6 }
    - expect: { hasted.spd: 90, slowed.spd: 35 }
    - seconds: 12
    - expect_events: [
        { type: turn_began, unit: hasted, tick: 1.112 }, { type: turn_began, unit: hasted, tick: 2.224 },
        { type: turn_began, unit: hasted, tick: 3.336 }, { type: turn_began, unit: hasted, tick: 4.448 },
        { type: turn_began, unit: hasted, tick: 5.56 }, { type: turn_began, unit: hasted, tick: 6.672 },
        { type: turn_began, unit: hasted, tick: 7.784 }, { type: turn_began, unit: hasted, tick: 9.151 },
        { type: turn_began, unit: hasted, tick: 10.58 }, { type: turn_began, unit: hasted, tick: 12.009 },
        { type: turn_began, unit: hasted, tick: 13.438 },
      ]
    - expect_events: [
        { type: turn_began, unit: slowed, tick: 2.858 }, { type: turn_began, unit: slowed, tick: 5.716 },
        { type: turn_began, unit: slowed, tick: 8.287 }, { type: turn_began, unit: slowed, tick: 9.716 },
        { type: turn_began, unit: slowed, tick: 11.145 }, { type: turn_began, unit: slowed, tick: 12.574 },
      ]
    - expect_events:
        - { type: effect_removed, reason: replaced, tick: 2, count: 2 }
        - { type: effect_removed, reason: expired, tick: 8, count: 2 }

# Events carry the battle's time, which here ends 3 s behind the host's. The unit is inactive from 10 s to 12 s of it.
- name: Time scale and inactivity hold back the gauge and the bug alike
  units:
    u: { team: heroes, stats: { mhp: 100, spd: 35 } }
  params: *pins
  steps:
    - apply: { effect: bug, target: u }
    - real_seconds: 5
    - set: { time_scale: 0.25 }
    - real_seconds: 4
    - expect: { tick: 6 }
    - set: { time_scale: 1 }
    - real_seconds: 4
    - set: { u.active: false }
    - real_seconds: 2
    - set: { u.active: true }
    - real_seconds: 13
    - expect: { tick: 25, u.hp: 85 }
    - expect_events: [
        { type: turn_began, unit: u, tick: 2.858 }, { type: turn_began, unit: u, tick: 5.716 },
        { type: turn_began, unit: u, tick: 8.574 }, { type: turn_began, unit: u, tick: 13.432 },
        { type: turn_began, unit: u, tick: 16.29 }, { type: turn_began, unit: u, tick: 19.148 },
        { type: turn_began, unit: u, tick: 22.006 }, { type: turn_began, unit: u, tick: 24.864 },
      ]
    - expect_events: [
        { type: damage, tick: 4 }, { type: damage, tick: 8 }, { type: damage, tick: 14 },
        { type: damage, tick: 18 }, { type: damage, tick: 22 }, { type: effect_removed, tick: 22 },
      ]
