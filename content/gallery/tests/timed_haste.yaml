- name: Haste removes slow and fills the gauge faster for 32 ticks, at the same speed
  params: { timed_haste: { rate: 1.5 } }
  units:
    a: { team: left, like: dummy, stats: { spd: 9 } }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - apply: { effect: slow, target: a }
    - apply: { effect: timed_haste, target: a }
    - expect: { a.effects: [timed_haste], a.spd: 9 }
    - ticks: 42
    - expect_events:
        - { type: turn_began, tick: 8 }
        - { type: turn_began, tick: 16 }
        - { type: turn_began, tick: 24 }
        - { type: turn_began, tick: 31 }
        - { type: turn_began, tick: 42 }
        - { type: turn_began, count: 5 }

- name: Without haste or slow, speed 9 has turns at ticks 12, 23 and 34
  units:
    a: { team: left, like: dummy, stats: { spd: 9 } }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - ticks: 42
    - expect_events:
        - { type: turn_began, tick: 12 }
        - { type: turn_began, tick: 23 }
        - { type: turn_began, tick: 34 }
        - { type: turn_began, count: 3 }

- name: Renewed haste removes slow again, and under rounds it raises initiative
  scheduler: { rounds: { speed: spd } }
  params: { timed_haste: { rate: 1.5 } }
  units:
    a: { team: left, like: dummy, stats: { spd: 9 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: timed_haste, target: a }
    - apply: { effect: slow, target: a }
    - apply: { effect: timed_haste, target: a }
    - rounds: 1
    - expect: { a.effects: [timed_haste], order: [a, x] }
