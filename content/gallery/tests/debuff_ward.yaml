- name: A ward spends one charge on each debuff, whatever its size
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: debuff_ward, target: a, stacks: 2 }
    - apply: { effect: poison, target: a, stacks: 5 }
    - expect: { a.effects: [debuff_ward], a.effects.debuff_ward.stacks: 1 }
    - apply: { effect: might, target: a }
    - expect: { a.effects: [debuff_ward, might], a.effects.debuff_ward.stacks: 1 }
    - apply: { effect: silence, target: a }
    - expect: { a.effects: [might] }
    - apply: { effect: poison, target: a }
    - expect: { a.effects: [might, poison] }
