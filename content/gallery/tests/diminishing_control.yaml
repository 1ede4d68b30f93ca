- name: Control of one category diminishes, fails, and recovers after a rest
  params: { diminishing_control: { rest: 15 } }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: diminishing_control, target: x, params: { category: stunning } }
    - apply: { effect: diminishing_control, target: x, params: { category: silencing } }
    - apply: { effect: dazed, target: x, ticks: 8 }
    - expect: { x.effects.dazed.time_left: 8 }
    - ticks: 10
    - apply: { effect: dazed, target: x, ticks: 8 }
    - expect: { x.effects.dazed.time_left: 4 }
    - ticks: 10
    - apply: { effect: dazed, target: x, ticks: 8 }
    - expect: { x.effects.dazed.time_left: 2 }
    - ticks: 10
    - apply: { effect: dazed, target: x, ticks: 8 }
    - apply: { effect: silence, target: x, ticks: 8 }
    - expect: { x.effects.dazed: 0, x.effects.silence.time_left: 8 }
    - expect_events: [{ type: cancelled, id: dazed, cause: diminishing_control, tick: 30 }]
    - ticks: 10
    - apply: { effect: dazed, target: x, ticks: 8 }
    - expect: { tick: 40, x.effects.dazed.time_left: 8 }
