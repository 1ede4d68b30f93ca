- name: Ramping poison takes one more sixteenth at each round end
  scheduler: { rounds: { speed: spd } }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - turn: a
    - apply: { effect: ramping_poison, target: x, source: a }
    - rounds: 1
    - expect: { x.hp: 94 }
    - rounds: 1
    - expect: { x.hp: 82 }
    - rounds: 1
    - expect: { x.hp: 64 }
    - rounds: 1
    - expect: { x.hp: 40 }

- name: Ramping poison takes at least 1 a step, and stops growing at 15
  scheduler: { rounds: { speed: spd } }
  params: { ramping_poison: { limit: 15 } }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, stats: { mhp: 15 } }
  steps:
    - apply: { effect: ramping_poison, target: x }
    - rounds: 1
    - expect: { x.hp: 14 }
    - run: { a: a, b: x, script: 'let poison = b.effect("ramping_poison"); poison.strength = 15; b.set("hp", 15);' }
    - rounds: 1
    - expect_events: [{ type: pool_changed, unit: x, from: 15, to: 0 }]
    - expect: { x.alive: false }
