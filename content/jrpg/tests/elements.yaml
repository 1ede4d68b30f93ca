- name: An absorbed element heals
  units:
    mage: { team: heroes, stats: { mhp: 100, mmp: 9, mag: 10 } }
    bat: { team: monsters, stats: { mhp: 200 }, pools: { hp: 100 }, resistances: burning }
  steps:
    - use: { user: mage, skill: fire, target: bat }
    - expect: { bat.hp: 140 }

- name: Damage with no element is physical
  units:
    hero: { team: heroes, stats: { mhp: 100, atk: 10 } }
    crab: { team: monsters, stats: { mhp: 100 }, tags: [armoured] }
  steps:
    - use: { user: hero, skill: attack, target: crab }
    - expect_events: [{ type: damage, element: physical, amount: 20 }]

- name: The chart multiplies over a defender's tags, and with its own table
  units:
    drone: { team: monsters, stats: { mhp: 100 }, tags: [armoured, flying], resistances: { wind: resistant } }
  steps:
    - expect: { drone.resistance.lightning: 3, drone.resistance.wind: 1, drone.resistance.holy: 1 }

- name: An item and an effect change a resistance for as long as they last
  units:
    golem: { team: monsters, stats: { mhp: 100, mmp: 9, spd: 100 }, resistances: frozen }
  params: { ward: { rate: 0.5 } }
  steps:
    - equip: { item: ruby_ring, target: golem }
    - expect: { golem.resistance.fire: 1 }
    - use: { user: golem, skill: fire_ward }
    - expect: { golem.resistance.fire: 0.5, golem.resistance.water: 0.5 }
    - unequip: { item: ruby_ring, target: golem }
    - ticks: 30
    - expect: { golem.resistance.fire: 2 }

- name: An effect can override an immunity
  units:
    eel: { team: monsters, stats: { mhp: 100 }, resistances: { lightning: immune } }
  steps:
    - apply: { effect: soaked, target: eel }
    - expect: { eel.resistance.lightning: 2 }

- name: 90 damage at a multiplier of 0.7 is 63
  units:
    hero: { team: heroes, stats: { mhp: 100 } }
    imp: { team: monsters, stats: { mhp: 100 }, resistances: { fire: 0.7 } }
  skills:
    flare: { effects: [damage: { formula: 90, element: fire }] }
  steps:
    - use: { user: hero, skill: flare, target: imp }
    - expect: { imp.hp: 37 }
