- name: Auto-revive returns a lone unit after the action, without its other effects
  params: { auto_revive: { percent: 25 } }
  skills:
    two_hits: { like: hit_50, hits: 2 }
  units:
    a: { team: left, like: dummy, stats: { mhp: 110 }, pools: { hp: 30 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: poison, target: a }
    - apply: { effect: auto_revive, target: a }
    - use: { user: x, skill: two_hits, target: a }
    - expect: { a.hp: 27, a.effects: [], outcome: null }
    - expect_events:
        - { type: knocked_out, count: 1 }
        - { type: damage, count: 1 }
