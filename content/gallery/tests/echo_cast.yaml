- name: The first skill of each turn is repeated free
  skills:
    flame: { like: fire_15, costs: { mp: 5 } }
  units:
    a: { team: left, like: dummy, stats: { mmp: 20 }, effects: [echo_cast] }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - turn: a
    - use: { user: a, skill: flame, target: x }
    - expect: { x.hp: 70, a.mp: 15 }
    - use: { user: a, skill: hit_5, target: x }
    - expect: { x.hp: 65 }
    - turn: a
    - use: { user: a, skill: hit_5, target: x }
    - expect: { x.hp: 55 }

- name: The echo is dropped if its target is gone
  units:
    a: { team: left, like: dummy, effects: [echo_cast] }
    x: { team: right, like: dummy, pools: { hp: 10 } }
    y: { team: right, like: dummy }
  steps:
    - use: { user: a, skill: fire_15, target: x }
    - expect: { x.alive: false, y.hp: 100 }
