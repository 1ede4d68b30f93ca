- name: A delay takes the gauge below 0
  params: { turn_delay: { amount: 25 } }
  units:
    a: { team: left, like: dummy, stats: { spd: 0 } }
    x: { team: right, like: dummy, pools: { ctr: 10 } }
    y: { team: right, like: dummy, pools: { ctr: 10 } }
  steps:
    - apply: { effect: turn_delay, target: x }
    - expect: { x.ctr: -15 }
    - turn: y
    - expect: { tick: 9 }
    - turn: x
    - expect: { tick: 12 }

- name: Haste does not scale a delay
  params: { turn_delay: { amount: 25 } }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, pools: { ctr: 10 } }
  steps:
    - apply: { effect: timed_haste, target: x }
    - apply: { effect: turn_delay, target: x }
    - expect: { x.ctr: -15 }
