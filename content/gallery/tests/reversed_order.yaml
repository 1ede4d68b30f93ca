- name: Reversed order lasts five rounds, counting the one that it is cast in
  scheduler: { rounds: { speed: spd, commands: round_start } }
  skills:
    quick_hit: { like: hit_1, priority: 1 }
  units:
    a: { team: left, like: dummy, stats: { spd: 30 }, skills: [quick_hit] }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy, stats: { spd: 20 } }
  steps:
    - turn: a
    - turn: x
    - turn: b
    - use: { user: b, skill: reversed_order }
    - rounds: 1
    - forget_events
    - rounds: 4
    - expect: { round: 5, order: [b, x, a, b, x, a, b, x, a, b, x, a] }
    - forget_events
    - rounds: 1
    - expect: { round: 6, order: [a, x, b] }

- name: Priority still comes first, and a second cast ends the reversal
  scheduler: { rounds: { speed: spd, commands: round_start } }
  skills:
    quick_hit: { like: hit_1, priority: 1 }
  units:
    a: { team: left, like: dummy, stats: { spd: 30 }, skills: [quick_hit] }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy, stats: { spd: 20 } }
  steps:
    - use: { user: b, skill: reversed_order }
    - rounds: 2
    - forget_events
    - choose: { user: a, skill: quick_hit, target: x }
    - rounds: 1
    - expect: { round: 3, order: [a, b, x] }
    - use: { user: b, skill: reversed_order }
    - expect: { field.effects: [] }
