- name: Thorns stack, answer each hit, and do not answer each other
  skills:
    two_hits: { like: hit_10, hits: 2 }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: thorns, target: a, stacks: 1 }
    - apply: { effect: thorns, target: a, stacks: 2 }
    - apply: { effect: thorns, target: x, stacks: 5 }
    - use: { user: x, skill: two_hits, target: a }
    - expect: { a.hp: 80, x.hp: 94 }
    - expect_events: [{ type: damage, count: 4 }]

- name: Thorns answer a hit that a shield absorbs
  units:
    a: { team: left, like: dummy, effects: [shield, thorns] }
    x: { team: right, like: dummy }
  steps:
    - use: { user: x, skill: hit_10, target: a }
    - expect: { a.hp: 100, x.hp: 99 }
