- name: A berserk unit ignores commands and hits half as hard again
  params: { berserk: { rate: 1.5 } }
  units:
    a: { team: left, like: dummy, skills: [hit_15, fire_30] }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - apply: { effect: berserk, target: a }
    - choose: { user: a, skill: fire_30, target: x }
    - act: a
    - expect: { x.hp: 78 }
    - act: a
    - expect: { x.hp: 56 }
