- name: A snapshot outlives the buff and the source, who keeps the credit
  params: { snapshot_dot: { percent: 50 }, might: { rate: 1.5 } }
  units:
    a: { team: left, like: dummy, stats: { atk: 20 } }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: might, target: a, ticks: 4 }
    - expect: { a.atk: 30 }
    - apply: { effect: snapshot_dot, target: x, source: a }
    - ticks: 3
    - expect: { x.hp: 85 }
    - ticks: 3
    - expect: { x.hp: 70, a.atk: 20 }
    - ticks: 1
    - run: { a: x, b: a, script: 'b.knock_out();' }
    - ticks: 2
    - expect: { tick: 9, x.hp: 55 }
    - ticks: 3
    - expect: { tick: 12, x.hp: 40, x.effects: [] }
    - expect_events: [{ type: damage, target: x, source: a, amount: 15, count: 4 }]
