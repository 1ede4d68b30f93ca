- name: Confusion can cost an action, unpaid, and ends without a roll
  params: { confusion: { percent: 33, amount: 12 } }
  skills:
    costly_hit: { like: hit_10, costs: { mp: 1 } }
  units:
    a: { team: left, like: dummy, stats: { mmp: 10 } }
    x: { team: right, like: dummy }
  steps:
    - force: { confusion_count: 3, self_hit: [true, false] }
    - apply: { effect: confusion, target: a }
    - use: { user: a, skill: costly_hit, target: x }
    - expect: { a.hp: 88, x.hp: 100, a.mp: 10 }
    - use: { user: a, skill: costly_hit, target: x }
    - expect: { x.hp: 90 }
    - use: { user: a, skill: costly_hit, target: x }
    - expect: { x.hp: 80, a.hp: 88, a.effects: [] }
    - expect_events: [{ type: rolled, name: self_hit, count: 2 }]
