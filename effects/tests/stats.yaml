# Defence down and attack up.

- name: Defence down takes a quarter, rounded down, for three turns under the counter
  units: &hero
    hero: { team: heroes, stats: { mhp: 100, atk: 22, def: 15, spd: 100 } }
  params: &rates { def_down: { rate: 0.75 }, atk_up: { rate: 1.25 } }
  steps: &three_turns
    - apply: { effect: def_down, target: hero }
    - turn: hero
    - turn: hero
    - turn: hero
    - expect: { hero.def: 11 }
    - end_turn: {}
    - expect: { hero.def: 15, hero.effects: [] }

- name: Defence down does the same under the gauge
  scheduler: { gauge: { speed: spd } }
  units: *hero
  params: *rates
  steps: *three_turns

- name: Defence down does the same under rounds
  scheduler: { rounds: { speed: spd } }
  units: *hero
  params: *rates
  steps: *three_turns

- name: Attack up cast on the holder's own turn lasts three further turns
  units: *hero
  params: *rates
  steps:
    - turn: hero
    - apply: { effect: atk_up, target: hero }
    - turn: hero
    - turn: hero
    - turn: hero
    - expect: { hero.atk: 27 }
    - end_turn: {}
    - expect: { hero.atk: 22 }

- name: A second attack up adds time and no strength
  units: *hero
  params: *rates
  steps:
    - apply: { effect: atk_up, target: hero, turns: 1 }
    - apply: { effect: atk_up, target: hero, turns: 4 }
    - expect: { hero.atk: 27, hero.effects.atk_up.time_left: 4 }
