- name: An item replaces whatever shares a slot with it
  units:
    hero: { team: heroes, stats: { mhp: 50, atk: 61, def: 89 } }
  steps:
    - equip: { item: sword, target: hero }
    - expect: { hero.atk: 71, hero.def: 89, hero.equipment: [sword] }
    - equip: { item: shield, target: hero }
    - expect: { hero.atk: 71, hero.def: 99, hero.equipment: [shield, sword] }
    - equip: { item: helm, target: hero }
    - expect: { hero.atk: 71, hero.def: 102, hero.equipment: [helm, shield, sword] }
    - equip: { item: broadsword, target: hero }
    - expect: { hero.atk: 76, hero.def: 92, hero.equipment: [broadsword, helm] }
    - equip: { item: shield, target: hero }
    - expect: { hero.atk: 61, hero.def: 102, hero.equipment: [helm, shield] }
    - equip: { item: sword, target: hero }
    - expect: { hero.atk: 71, hero.def: 102, hero.equipment: [helm, shield, sword] }
    - equip: { item: sword, target: hero }
    - expect: { hero.atk: 71, hero.def: 102, hero.equipment: [helm, shield, sword] }
    - unequip: { item: helm, target: hero }
    - expect: { hero.atk: 71, hero.def: 99, hero.equipment: [shield, sword] }
    - unequip: { item: shield, target: hero }
    - expect: { hero.atk: 71, hero.def: 89, hero.equipment: [sword] }
