- name: Layers of bleed keep their own timers and are dealt as one blow
  units:
    a: { team: left, like: dummy, stats: { spd: 0 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: layered_bleed, target: x, params: { amount: 2 } }
    - turn: x
    - end_turn: {}
    - expect: { x.hp: 98 }
    - apply: { effect: layered_bleed, target: x, params: { amount: 3 } }
    - turn: x
    - expect: { x.hp: 93 }
    - turn: x
    - expect: { x.hp: 88 }
    - turn: x
    - expect: { x.hp: 85 }
    - turn: x
    - expect: { x.hp: 85, x.effects: [] }
    - expect_events: [{ type: damage, count: 4 }]
