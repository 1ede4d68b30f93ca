- name: Doom cannot be reset, and knocks out through a shield without damage
  units:
    a: { team: left, like: dummy, stats: { spd: 0 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: shield, target: x, params: { size: 999 } }
    - apply: { effect: doom_count, target: x }
    - turn: x
    - turn: x
    - end_turn: {}
    - apply: { effect: doom_count, target: x }
    - expect: { x.effects.doom_count.count: 3 }
    - turn: x
    - turn: x
    - expect: { x.alive: true, x.can_act: true }
    - ticks: 10
    - expect: { x.alive: false, turn: 5 }
    - expect_events:
        - { type: turn_ended, unit: x, count: 4 }
        - { type: knocked_out, unit: x, cause: doom_count, turn: 5 }
        - { type: damage, count: 0 }
