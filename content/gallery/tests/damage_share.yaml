- name: Shared damage is never moved again
  params: { damage_share: { percent: 65 } }
  units:
    a: { team: left, like: dummy, effects: [damage_share] }
    b: { team: left, like: dummy, effects: [damage_share] }
    x: { team: right, like: dummy }
  steps:
    - use: { user: x, skill: hit_50, target: b }
    - expect: { a.hp: 68, b.hp: 82 }

- name: Damage is shared before a shield takes its part
  params: { damage_share: { percent: 65 } }
  units:
    a: { team: left, like: dummy }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: shield, target: b, params: { size: 10 } }
    - apply: { effect: damage_share, target: a }
    - apply: { effect: damage_share, target: b }
    - use: { user: x, skill: hit_50, target: b }
    - expect: { a.hp: 68, b.hp: 92 }
