- name: A stolen buff keeps its state, with its time capped
  params: { buff_steal: { longest: 120 } }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: shield, target: x, ticks: 300, params: { size: 50 } }
    - use: { user: a, skill: hit_20, target: x }
    - use: { user: a, skill: buff_steal, target: x }
    - expect: { x.effects: [], a.effects.shield.points: 30, a.effects.shield.time_left: 120 }
    - use: { user: x, skill: hit_40, target: a }
    - expect: { a.hp: 90 }
