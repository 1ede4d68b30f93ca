# Units do only what the steps say, and luck is neutral.
- name: Burn bites twice, and twice as hard on a unit that is weak to fire
  units:
    straw: { team: monsters, stats: { mhp: 100, spd: 10 }, resistances: { fire: 2 } }
    hero: { team: heroes, stats: { mhp: 100, spd: 10 } }
  steps:
    - apply: { effect: burn, target: straw }
    - turn: straw
    - expect: { straw.hp: 92, straw.effects: [burn] }
    - turn: hero
    - turn: straw
    - end_turn: {}
    - expect: { straw.hp: 84, straw.effects: [] }
