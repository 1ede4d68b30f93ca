- name: Knockback reorders the ranks, and skills follow them
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, skills: [cleave] }
    y: { team: right, like: dummy }
    z: { team: right, like: dummy }
  steps:
    - apply: { effect: knockback, target: x, params: { ranks: 2 } }
    - expect: { y.rank: 1, z.rank: 2, x.rank: 3, x.usable: [] }
    - apply: { effect: knockback, target: z, params: { ranks: 2 } }
    - expect: { y.rank: 1, x.rank: 2, z.rank: 3, x.usable: [cleave] }
