- name: Oil doubles the next fire damage only
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: oiled, target: x }
    - use: { user: a, skill: ice_10, target: x }
    - expect: { x.hp: 90, x.effects: [oiled] }
    - use: { user: a, skill: fire_15, target: x }
    - expect: { x.hp: 60, x.effects: [] }
    - use: { user: a, skill: fire_15, target: x }
    - expect: { x.hp: 45 }
