- name: A mana shield takes whole hits from MP while there is any
  units:
    a: { team: left, like: dummy, stats: { mmp: 30 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: mana_shield, target: a }
    - use: { user: x, skill: hit_20, target: a }
    - expect: { a.mp: 10, a.hp: 100 }
    - use: { user: x, skill: hit_50, target: a }
    - expect: { a.mp: 0, a.hp: 100 }
    - use: { user: x, skill: hit_15, target: a }
    - expect: { a.hp: 85 }
