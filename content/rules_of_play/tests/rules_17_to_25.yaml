- name: "Rule 17: a rise in max HP does not heal, and a fall clamps without being damage"
  units:
    a: { team: left, like: dummy, effects: [herald] }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: vigour, target: a }
    - expect: { a.hp: 100, a.mhp: 120 }
    - set: { a.hp: 115 }
    - remove: { effect: vigour, target: a }
    - expect: { a.hp: 100, a.mhp: 100 }
    - expect_none:
        - { type: damage }
        - { type: cue }

- name: "Rule 18: stats are derived, so nothing drifts"
  units:
    a: { team: left, like: dummy, stats: { atk: 21 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: might, target: a, params: { rate: 1.5 } }
    - equip: { item: sword, target: a }
    - expect: { a.atk: 46 }
    - remove: { effect: might, target: a }
    - expect: { a.atk: 31 }
    - apply: { effect: might, target: a, params: { rate: 0.3 } }
    - unequip: { item: sword, target: a }
    - expect: { a.atk: 6 }
    - remove: { effect: might, target: a }
    - expect: { a.atk: 21 }

- name: "Rule 19: a stat that depends on itself is an error"
  units:
    a: { team: left, like: dummy, stats: { atk: 10, def: 3 }, effects: [bulwark] }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: offence, target: a }
    - run: { a: a, script: 'cue("attack", a.atk);' }
    - expect_events: [{ type: fault, pack: rules_of_play }]

- name: "Rule 19: the base value can be read"
  units:
    a: { team: left, like: dummy, stats: { atk: 10, def: 3 }, effects: [bulwark] }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: offence, target: a, params: { whole: false } }
    - expect: { a.def: 16, a.atk: 26 }

- name: "Rule 20: a cure removes only the spell's condition"
  units:
    a: { team: left, like: dummy, equipment: [venom_ring] }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: poison, target: a, turns: 3 }
    - remove: { effect: poison, target: a }
    - expect: { a.effects: [poison] }
    - unequip: { item: venom_ring, target: a }
    - expect: { a.effects: [] }
    - expect_events: [{ type: effect_removed, effect: poison, reason: unequipped }]

- name: "Rule 21: a gauge keeps its progress when speed changes"
  scheduler: { gauge: { speed: spd } }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - seconds: 4
    - apply: { effect: tweak, target: a, params: { how: mult, value: 3 } }
    - expect: { a.ctr: 40 }
    - turn: a
    - expect: { tick: 6 }

- name: "Rule 21: in a round those yet to act are sorted again, and nobody acts twice"
  scheduler: { rounds: { speed: spd } }
  units:
    a: { team: left, like: dummy, stats: { spd: 30 } }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy, stats: { spd: 20 } }
  steps:
    - turn: a
    - apply: { effect: tweak, target: a, params: { how: set, value: 1 } }
    - apply: { effect: tweak, target: b, params: { how: set, value: 99 } }
    - rounds: 1
    - expect: { order: [a, b, x] }

- name: "Rule 22: a suspended effect keeps its state, and is not set up again"
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: shield, target: x, ticks: 5, params: { size: 50 } }
    - use: { user: a, skill: hit_20, target: x }
    - apply: { effect: suppression, target: x, ticks: 10 }
    - use: { user: a, skill: hit_10, target: x }
    - ticks: 10
    - expect: { x.hp: 90, x.effects.shield.points: 30, x.effects.shield.time_left: 5 }

- name: "Rule 22: a transferred effect keeps its state, and is not set up again"
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: decoy, target: x }
    - use: { user: a, skill: hit_10, target: x }
    - run: { a: a, b: x, script: 'b.effect("decoy").transfer(a);' }
    - expect: { a.hp: 100, a.effects.decoy.points: 15, x.effects: [] }

- name: "Rule 23: a failed script stops there, the fault is placed, and the battle goes on"
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, effects: [faulty, herald] }
  steps:
    - use: { user: a, skill: hit_10, target: x }
    - expect: { x.hp: 89 }
    - expect_events:
        - { type: fault, line: 6, message: division by zero }
        - { type: cue, name: herald }
    - turn: a

- name: "Rule 25: effects end with the battle, and expiry payloads do not fire"
  units:
    a: { team: left, like: dummy, effects: [herald] }
    x: { team: right, like: dummy, pools: { hp: 1 } }
  steps:
    - apply: { effect: bomb, target: a }
    - use: { user: a, skill: hit_1, target: x }
    - expect: { winner: left, a.hp: 100, a.effects: [] }
    - expect_events: [{ type: cue, name: farewell, data: [herald, battle_ended, null] }]

- name: "Rule 25: the same payload fires on expiry, and not on a cure"
  units:
    a: { team: left, like: dummy }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: bomb, target: a }
    - apply: { effect: bomb, target: b }
    - remove: { effect: bomb, target: b }
    - ticks: 5
    - expect: { a.hp: 60, b.hp: 100 }

- name: "Rule 17: an item's max HP clamps only after the whole change"
  units:
    a: { team: left, like: dummy, equipment: [girdle] }
    x: { team: right, like: dummy }
  steps:
    - equip: { item: amulet, target: a }
    - expect: { a.hp: 120, a.equipment: [amulet] }
    - unequip: { item: amulet, target: a }
    - expect: { a.hp: 100 }

- name: "Rule 18: a stat follows everything that its scripts read"
  units:
    a: { team: left, like: dummy, effects: [last_gasp] }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - expect: { a.atk: 10 }
    - set: { a.hp: 49 }
    - expect: { a.atk: 20 }
    - apply: { effect: last_gasp, target: a, stacks: 2 }
    - expect: { a.atk: 60 }
    - turn: a
    - expect: { a.atk: 62 }
    - end_turn: {}
    - remove: { effect: last_gasp, target: a }
    - expect: { a.atk: 20 }

- name: "Rule 22: a transferred effect keeps its rhythm and its turns"
  units:
    a: { team: left, like: dummy, pools: { hp: 50 } }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - apply: { effect: mending, target: x, turns: 2 }
    - ticks: 6
    - run: { a: a, b: x, script: 'b.effect("mending").transfer(a);' }
    - ticks: 14
    - expect: { a.hp: 70, a.effects: [] }
