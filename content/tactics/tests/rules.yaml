- name: The demo plays 24 turns and ends with no winner
  encounter: demo
  steps:
    - play: 100
    - expect: { turn: 24, outcome: draw }

- name: A unit that is stopped inside its turn check still takes that turn
  encounter: demo
  steps:
    - play: 3
    - expect_events: [{ type: effect_added, holder: wizard, effect: stop }, { type: waited, unit: wizard }]
    - expect_none: [{ type: turn_skipped }, { type: turn_denied }]

- name: An effect ends on time, so 15 ticks of haste double 14 gains
  units:
    hero: { team: heroes, stats: { mhp: 50, spd: 10 } }
  params: { haste: { rate: 2 } }
  steps:
    - apply: { effect: haste, target: hero, ticks: 15 }
    - ticks: 15
    - expect: { hero.ctr: 290, hero.effects: [] }

- name: With everyone stopped, play resumes when the timers run out
  units: &pair
    a: { team: heroes, stats: { mhp: 50, spd: 100 } }
    b: { team: heroes, stats: { mhp: 50, spd: 50 } }
  steps:
    - apply: { effect: stop, target: a, ticks: 15 }
    - apply: { effect: stop, target: b, ticks: 15 }
    - turn: a
    - expect: { tick: 24, b.ctr: 500 }

- name: With everyone stopped for good, it is a stalemate
  units: *pair
  steps:
    - apply: { effect: stop, target: a, until_removed: true }
    - apply: { effect: stop, target: b, until_removed: true }
    - play: 1
    - expect: { outcome: stalemate, turn: 0 }

- name: A stopped unit with a full counter gets no turn
  units: *pair
  steps:
    - set: { a.ctr: 1000 }
    - apply: { effect: stop, target: a, ticks: 30 }
    - turn: b
    - expect: { tick: 20, a.ctr: 1000 }

- name: A unit at 0 HP gets no turn
  units: *pair
  steps:
    - set: { a.ctr: 1000, a.hp: 0 }
    - turn: b
    - expect: { tick: 20, a.alive: false }

- name: A cure leaves the poison that a cursed sword holds
  units: *pair
  steps:
    - equip: { item: cursed_sword, target: a }
    - apply: { effect: poison, target: a, ticks: 15 }
    - expect: { a.effects.poison.conditions: [item, ticks] }
    - remove: { effect: poison, target: a }
    - expect: { a.effects.poison.conditions: [item] }
    - equip: { item: broadsword, target: a }
    - expect: { a.effects: [] }
    - expect_events: [{ type: effect_added, count: 1 }, { type: effect_removed, reason: unequipped, count: 1 }]

- name: A comparison on a stat holds an effect until it fails
  units: *pair
  steps:
    - set: { a.hp: 10 }
    - apply: { effect: haste, target: a, as_long_as: { stat: hp, below: 50, percent_of: mhp } }
    - set: { a.hp: 24 }
    - expect: { a.effects: [haste] }
    - set: { a.hp: 25 }
    - expect: { a.effects: [] }

- name: Ties among twenty units keep roster order
  units:
    u1: &equal { team: heroes, stats: { mhp: 1, spd: 100 } }
    u2: *equal
    u3: *equal
    u4: *equal
    u5: *equal
    u6: *equal
    u7: *equal
    u8: *equal
    u9: *equal
    u10: *equal
    u11: *equal
    u12: *equal
    u13: *equal
    u14: *equal
    u15: *equal
    u16: *equal
    u17: *equal
    u18: *equal
    u19: *equal
    u20: *equal
  steps:
    - ticks: 10
    - expect: { order: [u1, u2, u3, u4, u5, u6, u7, u8, u9, u10, u11, u12, u13, u14, u15, u16, u17, u18, u19, u20] }
