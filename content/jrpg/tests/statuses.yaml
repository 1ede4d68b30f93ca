- name: Poison takes a tenth of max HP, rounded down
  units:
    u1: { team: heroes, stats: { mhp: 1, spd: 100 }, effects: [poison] }
    u9: { team: heroes, stats: { mhp: 9, spd: 100 }, effects: [poison] }
    u10: { team: heroes, stats: { mhp: 10, spd: 100 }, effects: [poison] }
    u19: { team: heroes, stats: { mhp: 19, spd: 100 }, effects: [poison] }
    u30: { team: heroes, stats: { mhp: 30, spd: 100 }, effects: [poison] }
    u55: { team: heroes, stats: { mhp: 55, spd: 100 }, effects: [poison] }
    u100: { team: heroes, stats: { mhp: 100, spd: 100 }, effects: [poison] }
    u105: { team: heroes, stats: { mhp: 105, spd: 100 }, effects: [poison] }
    u999: { team: heroes, stats: { mhp: 999, spd: 100 }, effects: [poison] }
  params: &pins { poison: { percent: 10 }, def_down: { rate: 0.75 } }
  steps:
    - ticks: 10
    - expect:
        u1.hp: 1
        u9.hp: 9
        u10.hp: 9
        u19.hp: 18
        u30.hp: 27
        u55.hp: 50
        u100.hp: 90
        u105.hp: 95
        u999.hp: 900

- name: Applying poison or defence down again renews its turns and adds no strength
  units:
    u: { team: heroes, stats: { mhp: 105, def: 15, spd: 100 } }
  params: *pins
  steps: [
    apply: { effect: poison, target: u, turns: 3 },
    turn: u, expect: { u.hp: 95, u.def: 15 },
      end_turn: {}, expect: { u.effects.poison.time_left: 2, u.effects.def_down: 0 },
    apply: { effect: def_down, target: u, turns: 2 },
    turn: u, expect: { u.hp: 85, u.def: 11 },
      end_turn: {}, expect: { u.effects.poison.time_left: 1, u.effects.def_down.time_left: 1 },
    apply: { effect: poison, target: u, turns: 3 },
    apply: { effect: def_down, target: u, turns: 2 },
    turn: u, expect: { u.hp: 75, u.def: 11 },
      end_turn: {}, expect: { u.effects.poison.time_left: 2, u.effects.def_down.time_left: 1 },
    turn: u, expect: { u.hp: 65, u.def: 11 },
      end_turn: {}, expect: { u.effects.poison.time_left: 1, u.effects.def_down: 0 },
    turn: u, expect: { u.hp: 55, u.def: 15 },
      end_turn: {}, expect: { u.effects.poison: 0, u.effects.def_down: 0 },
    turn: u, expect: { u.hp: 55, u.def: 15 },
      end_turn: {}, expect: { u.effects.poison: 0, u.effects.def_down: 0 },
    turn: u, expect: { u.hp: 55, u.def: 15 },
      end_turn: {}, expect: { u.effects.poison: 0, u.effects.def_down: 0 },
    apply: { effect: poison, target: u, turns: 2 },
    turn: u, expect: { u.hp: 45, u.def: 15 },
      end_turn: {}, expect: { u.effects.poison.time_left: 1, u.effects.def_down: 0 },
    turn: u, expect: { u.hp: 35, u.def: 15 },
      end_turn: {}, expect: { u.effects.poison: 0, u.effects.def_down: 0 },
    turn: u, expect: { u.hp: 35, u.def: 15 },
      end_turn: {}, expect: { u.effects.poison: 0, u.effects.def_down: 0 },
    turn: u, expect: { u.hp: 35, u.def: 15 },
      end_turn: {}, expect: { u.effects.poison: 0, u.effects.def_down: 0 },
    turn: u, expect: { u.hp: 35, u.def: 15 },
      end_turn: {}, expect: { u.effects.poison: 0, u.effects.def_down: 0 },
    ]
