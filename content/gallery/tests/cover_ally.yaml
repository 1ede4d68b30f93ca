- name: Cover takes a physical hit before its damage is worked out, and no spell
  units:
    a: { team: left, like: dummy, effects: [cover_ally], resistances: { physical: 0.5 } }
    b: { team: left, like: dummy, pools: { hp: 12 } }
    x: { team: right, like: dummy }
  steps:
    - use: { user: x, skill: hit_20, target: b }
    - expect: { a.hp: 90, b.hp: 12 }
    - use: { user: x, skill: fire_5, target: b }
    - expect: { a.hp: 90, b.hp: 7 }

- name: An ally above an eighth of max HP is not covered
  units:
    a: { team: left, like: dummy, effects: [cover_ally] }
    b: { team: left, like: dummy, pools: { hp: 13 } }
    x: { team: right, like: dummy }
  steps:
    - use: { user: x, skill: hit_5, target: b }
    - expect: { a.hp: 100, b.hp: 8 }

- name: The able holder with the most HP covers
  units:
    a: { team: left, like: dummy, effects: [cover_ally], pools: { hp: 60 } }
    b: { team: left, like: dummy, pools: { hp: 12 } }
    c: { team: left, like: dummy, effects: [cover_ally] }
    x: { team: right, like: dummy }
  steps:
    - use: { user: x, skill: hit_10, target: b }
    - expect: { a.hp: 60, c.hp: 90 }
    - apply: { effect: dazed, target: c }
    - use: { user: x, skill: hit_10, target: b }
    - expect: { a.hp: 50, b.hp: 12, c.hp: 90 }
