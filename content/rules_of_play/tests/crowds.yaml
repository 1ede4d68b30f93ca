- name: Like auras each count once, whatever stands between them
  units:
    ward: { team: left, like: dummy }
    a: { team: left, like: dummy, effects: [{ effect: ally_aura, params: { rate: 0.5 } }] }
    b: { team: left, like: dummy, effects: [ally_aura] }
    c: { team: left, like: dummy, effects: [ally_aura] }
    d: { team: left, like: dummy, effects: [ally_aura] }
    e: { team: left, like: dummy, effects: [ally_aura] }
    x: { team: right, like: dummy }
  params: { ally_aura: { rate: 0.75 } }
  skills: { hit_128: { effects: [damage: { formula: 128 }] } }
  steps:
    - apply: { effect: suppression, target: d, params: { how: mute } }
    - use: { user: x, skill: hit_128, target: ward }
    # 128 x 0.5 x 0.75 x 0.75 x 0.75 is 27; the muted aura does nothing.
    - expect: { ward.hp: 73 }

- name: Like auras that read their own holder or instance each give their own amount
  units:
    ward: { team: left, like: dummy }
    a: { team: left, like: dummy, stats: { def: 1 }, effects: [shieldwall] }
    b: { team: left, like: dummy, stats: { def: 2 }, effects: [shieldwall] }
    c: { team: left, like: dummy, stats: { def: 2 }, effects: [{ effect: shieldwall, stacks: 3 }] }
    x: { team: right, like: dummy }
  steps:
    - use: { user: x, skill: hit_20, target: ward }
    # 20 - 1 - 2 - 6.
    - expect: { ward.hp: 89 }

- name: Like auras each see what the ones before have attached
  units:
    ward: { team: left, like: dummy, pools: { hp: 1 } }
    a: { team: left, like: dummy, effects: [chorus] }
    b: { team: left, like: dummy, effects: [chorus] }
    c: { team: left, like: dummy, effects: [chorus] }
    x: { team: right, like: dummy }
  steps:
    - use: { user: a, skill: heal_20, target: ward }
    # 20, then 30, then 40, where the third adds nothing.
    - expect: { ward.hp: 41 }

- name: An aura that comes late lowers the maximum of a unit that holds nothing
  units:
    a: { team: left, like: dummy, effects: [vigour] }
    x: { team: right, like: dummy }
  steps:
    - ticks: 3
    - apply: { effect: withering, target: a }
    - expect: { a.hp: 120, x.mhp: 70, x.hp: 70 }

- name: A turn timer and a turn pulse go on after turns in which they were frozen
  units:
    a: { team: left, like: dummy, pools: { hp: 50 } }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - apply: { effect: turn_mending, target: a, turns: 2 }
    - apply: { effect: stasis, target: a }
    - turn: a
    - turn: a
    - end_turn: {}
    - expect: { a.hp: 50, a.effects.turn_mending.time_left: 2 }
    - remove: { effect: stasis, target: a }
    - turn: a
    - end_turn: {}
    - expect: { a.hp: 51, a.effects.turn_mending.time_left: 1 }
