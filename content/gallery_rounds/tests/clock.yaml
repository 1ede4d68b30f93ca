- name: A gallery effect's ticks are rounds under rounds
  units:
    a: { team: left, like: dummy, stats: { atk: 30 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: snapshot_dot, target: x, source: a }
    - rounds: 2
    - expect: { x.hp: 100 }
    - rounds: 1
    - expect: { x.hp: 85 }
    - rounds: 9
    - expect: { x.hp: 40, x.effects: [] }
