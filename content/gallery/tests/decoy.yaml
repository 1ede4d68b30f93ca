- name: A decoy takes hits with no overflow, and blocks what the breaking hit carries
  skills:
    sting: { tags: [physical], effects: [damage: { formula: 40 }, apply: poison] }
  units:
    a: { team: left, like: dummy, stats: { mhp: 103 } }
    x: { team: right, like: dummy }
  steps:
    - use: { user: a, skill: decoy }
    - expect: { a.hp: 78, a.effects.decoy.points: 25 }
    - use: { user: x, skill: hit_10, target: a }
    - expect: { a.hp: 78, a.effects.decoy.points: 15 }
    - use: { user: x, skill: sting, target: a }
    - expect: { a.hp: 78, a.effects: [] }
    - use: { user: x, skill: hit_10, target: a }
    - expect: { a.hp: 68 }

- name: There is no decoy at a quarter of max HP
  units:
    a: { team: left, like: dummy, pools: { hp: 25 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: decoy, target: a }
    - expect: { a.hp: 25, a.effects: [] }
