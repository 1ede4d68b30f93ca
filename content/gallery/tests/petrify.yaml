- name: A petrified unit has no turns and counts as defeated
  units:
    a: { team: left, like: dummy }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: petrify, target: a }
    - ticks: 20
    - expect: { order: [b, x, b, x], outcome: null }
    - run: { a: x, b: b, script: 'b.knock_out();' }
    - expect: { winner: right, a.hp: 100 }

- name: A physical hit shatters a petrified unit for good
  units:
    a: { team: left, like: dummy }
    b: { team: left, like: dummy, skills: [revive], stats: { mmp: 30 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: petrify, target: a }
    - use: { user: x, skill: hit_1, target: a }
    - expect_events: [{ type: left, unit: a }]
    - expect: { a.alive: false, b.menu.revive.targets: [], b.usable: [] }

- name: A petrified unit has no turn in a round, and no reactions
  scheduler: { rounds: { speed: spd } }
  units:
    a: { team: left, like: dummy, effects: [counter_attack], skills: [hit_10] }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: petrify, target: a }
    - rounds: 1
    - expect: { order: [b, x], a.can_act: false }
