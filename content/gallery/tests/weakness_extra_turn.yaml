- name: Downing a foe gives one extra turn, which ages nothing
  scheduler: { rounds: { speed: spd } }
  params: { down: { rate: 1.25 } }
  units:
    a: { team: left, like: dummy, stats: { spd: 20 }, effects: [weakness_extra_turn] }
    x: { team: right, like: dummy, tags: [weak_to_fire] }
  steps:
    - apply: { effect: might, target: a, turns: 3 }
    - turn: a
    - use: { user: a, skill: fire_20, target: x }
    - expect: { x.hp: 80, x.effects: [down] }
    - turn: a
    - use: { user: a, skill: fire_20, target: x }
    - expect: { x.hp: 55 }
    - turn: x
    - expect: { order: [a, a, x], a.effects.might.time_left: 2, x.effects: [] }
