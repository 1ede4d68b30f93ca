- name: Inverted healing counts in full, and a revive knocks out
  skills:
    feather: { scope: any_ally, effects: [revive: { formula: 25 }] }
  units:
    a: { team: left, like: dummy, pools: { hp: 90 } }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: heal_inversion, target: a }
    - use: { user: b, skill: heal_30, target: a }
    - expect: { a.hp: 60 }
    - expect_none: [{ type: healed }]
    - use: { user: b, skill: feather, target: a }
    - expect: { a.alive: false }
