- name: The boss changes phase as its turn begins, and acts by the new phase
  units: &pair
    king: { team: monsters, like: zombie_king, stats: { mhp: 300, atk: 20, def: 0, spd: 50 } }
    wall: { team: heroes, stats: { mhp: 1000, atk: 10 } }
  params: { atk_up: { rate: 1.25 } }
  steps:
    - set: { king.hp: 200 }
    - act: king
    - expect: { king.effects.phase.state: calm, wall.hp: 980 }
    - set: { king.hp: 199 }
    - act: king
    - expect: { king.effects.phase.state: angry, king.atk: 25, king.effects.wind_up.state: raising }
    - set: { king.hp: 99 }
    - apply: { effect: def_down, target: king, until_removed: true }
    - act: king
    - expect: { king.effects: [phase], king.effects.phase.state: desperate, king.atk: 20, king.spd: 100, king.hp: 105 }
    - expect_events: [{ type: action, skill: frenzy }]

- name: One great blow does not skip a phase, and healing does not undo one
  units: *pair
  steps:
    - set: { king.hp: 10 }
    - turn: king
    - expect: { king.effects.phase.state: angry }
    - set: { king.hp: 300 }
    - turn: king
    - expect: { king.effects.phase.state: angry }

- name: A wind-up holds the gauge, slams after 1.5 s and leaves an opening for 1 s
  units: *pair
  steps:
    - use: { user: king, skill: raise_club }
    - seconds: 1.499
    - use: { user: wall, skill: knife, target: king }
    - expect: { wall.hp: 1000, king.hp: 290 }
    - seconds: 0.001
    - use: { user: wall, skill: knife, target: king }
    - expect: { wall.hp: 940, king.hp: 270, king.effects.wind_up.state: recovering }
    - seconds: 1
    - expect: { king.effects: [phase], king.ctr: 0 }

- name: A stun spoils the slam
  units: *pair
  steps:
    - use: { user: king, skill: raise_club }
    - apply: { effect: stun, target: king }
    - seconds: 3
    - expect: { wall.hp: 1000 }
    - expect_events: [{ type: action_failed, skill: slam }]

- name: The showdown goes through all three phases to a victory
  encounter: showdown
  seed: 1
  steps:
    - play: 100
    - expect: { outcome: victory }
    - expect_events:
        - { type: state_changed, effect: phase, to: angry }
        - { type: state_changed, effect: phase, to: desperate }
