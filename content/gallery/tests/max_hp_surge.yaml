- name: The end of a surge leaves at least 1 HP
  params: { max_hp_surge: { percent: 30 } }
  units:
    a: { team: left, like: dummy, pools: { hp: 50 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: max_hp_surge, target: a }
    - expect: { a.hp: 80, a.mhp: 130 }
    - use: { user: x, skill: hit_60, target: a }
    - expect: { a.hp: 20, a.mhp: 130 }
    - ticks: 20
    - expect: { a.hp: 1, a.mhp: 100 }

- name: A surge takes back what it gave, and is neither healing nor damage
  params: { max_hp_surge: { percent: 30 } }
  units:
    a: { team: left, like: dummy, pools: { hp: 50 } }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: max_hp_surge, target: a }
    - apply: { effect: max_hp_surge, target: b }
    - ticks: 19
    - expect: { a.hp: 80, b.hp: 130 }
    - ticks: 1
    - expect: { a.hp: 50, a.mhp: 100, b.hp: 100 }
    - expect_none:
        - { type: healed }
        - { type: damage }
