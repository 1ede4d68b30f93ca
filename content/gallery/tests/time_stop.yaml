- name: Stop freezes the gauge, reactions and other timers for 20 ticks
  units:
    a: { team: left, like: dummy, pools: { ctr: 50 }, effects: [counter_attack], skills: [hit_10] }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - apply: { effect: might, target: a, ticks: 8 }
    - apply: { effect: time_stop, target: a }
    - ticks: 3
    - use: { user: x, skill: hit_10, target: a }
    - expect: { a.hp: 90, x.hp: 100 }
    - turn: a
    - expect: { tick: 25 }
    - ticks: 5
    - expect_events: [{ type: effect_removed, effect: might, tick: 28 }]

- name: Stop denies the turn of a unit whose gauge is already full
  units:
    a: { team: left, like: dummy, pools: { ctr: 100 } }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - apply: { effect: time_stop, target: a }
    - turn: a
    - expect: { tick: 20 }
