- name: A gallery effect's ticks are seconds under the gauge
  units:
    a: { team: left, like: dummy, stats: { atk: 30 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: snapshot_dot, target: x, source: a }
    - seconds: 2.999
    - expect: { x.hp: 100 }
    - seconds: 0.001
    - expect: { x.hp: 85 }
    - seconds: 9
    - expect: { x.hp: 40, x.effects: [] }
