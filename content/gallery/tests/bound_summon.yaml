- name: Minions fill the free slots, act from the next round, and leave with their summoner
  scheduler: { rounds: { speed: spd } }
  params: { bound_summon: { slots: 3 } }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, stats: { spd: 99 } }
  steps:
    - turn: x
    - use: { user: x, skill: bound_summon }
    - expect_events: [{ type: joined, summoner: x, hp: 20, count: 2 }]
    - play: 1
    - expect: { order: [x, a], a.hp: 100 }
    - turn: x
    - use: { user: x, skill: bound_summon }
    - expect_events: [{ type: action_failed, skill: bound_summon }]
    - play: 2
    - expect: { round: 2, a.hp: 90 }
    - run: { a: a, b: x, script: 'b.knock_out();' }
    - expect_events:
        - { type: left, count: 2 }
        - { type: knocked_out, count: 1 }
    - expect: { winner: left }
