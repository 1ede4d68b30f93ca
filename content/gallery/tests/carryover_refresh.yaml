- name: A late refresh carries over all the time left
  params: { carryover_refresh: { amount: 5, percent: 30 } }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: carryover_refresh, target: x, ticks: 20 }
    - ticks: 17
    - apply: { effect: carryover_refresh, target: x, ticks: 20 }
    - expect: { x.effects.carryover_refresh.time_left: 23 }
    - ticks: 30
    - expect: { x.hp: 50 }
    - expect_events:
        - { type: damage, tick: 20 }
        - { type: effect_removed, effect: carryover_refresh, tick: 40 }

- name: An early refresh carries over 30% of the base
  params: { carryover_refresh: { amount: 5, percent: 30 } }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: carryover_refresh, target: x, ticks: 20 }
    - ticks: 5
    - apply: { effect: carryover_refresh, target: x, ticks: 20 }
    - expect: { x.effects.carryover_refresh.time_left: 26 }
    - ticks: 30
    - expect: { x.hp: 65 }
    - expect_events:
        - { type: damage, tick: 8 }
        - { type: effect_removed, effect: carryover_refresh, tick: 31 }
