- name: Wet then chilled is frozen, which costs exactly one turn
  units:
    a: { team: left, like: dummy, stats: { spd: 0 } }
    x: { team: right, like: dummy, skills: [hit_10] }
  steps:
    - apply: { effect: wet_chill_freeze, target: field }
    - apply: { effect: wet, target: x }
    - apply: { effect: chilled, target: x }
    - expect: { x.effects: [frozen] }
    - act: x
    - end_turn: {}
    - expect: { a.hp: 100, x.effects: [] }
    - act: x
    - expect: { a.hp: 90 }

- name: Chilled then wet freezes, and so does chilled twice, but not wet twice
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
    y: { team: right, like: dummy }
    z: { team: right, like: dummy }
  steps:
    - apply: { effect: wet_chill_freeze, target: field }
    - apply: { effect: chilled, target: x }
    - apply: { effect: wet, target: x }
    - apply: { effect: chilled, target: y }
    - apply: { effect: chilled, target: y }
    - apply: { effect: wet, target: z }
    - apply: { effect: wet, target: z }
    - expect: { x.effects: [frozen], y.effects: [frozen], z.effects: [wet] }
