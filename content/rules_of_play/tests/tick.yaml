- name: "Tick: counters fill, then pulses fire, then timers expire, then the ready act"
  units:
    a: { team: left, like: dummy, pools: { hp: 50 } }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - apply: { effect: mending, target: a, ticks: 10 }
    - turn: a
    - expect_events:
        - { type: healed, tick: 10 }
        - { type: effect_removed, effect: mending, tick: 10 }
        - { type: turn_began, tick: 10, ctr: 100 }

- name: "Tick: the highest counter is first, ties go by roster, and each has one turn"
  units:
    a: { team: left, like: dummy }
    b: { team: left, like: dummy, stats: { spd: 250 } }
    x: { team: right, like: dummy, pools: { ctr: 90 } }
    y: { team: right, like: dummy, pools: { ctr: 90 } }
    z: { team: right, like: dummy, pools: { ctr: 95 } }
  steps:
    - ticks: 1
    - expect: { order: [b, z, x, y], b.ctr: 150 }

- name: "Tick: the ready are sorted once"
  units:
    a: { team: left, like: dummy, pools: { ctr: 99 } }
    x: { team: right, like: dummy, pools: { ctr: 95 } }
    y: { team: right, like: dummy, pools: { ctr: 90 } }
  steps:
    - turn: a
    - set: { y.ctr: 500 }
    - turn: x
    - turn: y
    - expect: { tick: 1 }

- name: "Tick: N ticks of haste alter N gains"
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: haste, target: a, ticks: 3, params: { rate: 2 } }
    - ticks: 4
    - expect: { a.ctr: 70 }

- name: "Tick: where timers expire before the charge, N ticks of haste alter one gain fewer"
  scheduler: { ctr: { speed: spd, threshold: 100, expire: before_charge } }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: haste, target: a, ticks: 3, params: { rate: 2 } }
    - ticks: 4
    - expect: { a.ctr: 60 }

- name: "Tick: haste, slow and stop leave costs and losses alone"
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, pools: { ctr: 50 } }
    y: { team: right, like: dummy, pools: { ctr: 50 } }
  steps:
    - apply: { effect: haste, target: a, params: { rate: 2 } }
    - apply: { effect: slow, target: x, params: { rate: 0.5 } }
    - apply: { effect: stop, target: y }
    - run: { a: x, b: y, script: 'a.ctr -= 20; b.ctr -= 20;' }
    - turn: a
    - end_turn: {}
    - expect: { tick: 5, a.ctr: 0, x.ctr: 55, y.ctr: 30 }

- name: "Tick: a denied turn fires nothing and pays nothing"
  units:
    a: { team: left, like: dummy, pools: { ctr: 100 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: poison, target: a, turns: 1 }
    - apply: { effect: stop, target: a, ticks: 5 }
    - ticks: 4
    - expect: { a.hp: 100, a.ctr: 100, a.effects: [poison, stop], turn: 0 }
    - expect_events: [{ type: turn_denied, unit: a, cause: stop, count: 1 }]
