- name: Damage is strength minus defence, and never below 0
  units: &trio
    hero: { team: heroes, stats: { mhp: 40, strength: 10, defence: 1, speed: 9 }, skills: [attack, haymaker] }
    wolf: { team: monsters, stats: { mhp: 40, strength: 10, defence: 4, speed: 7 } }
    turtle: { team: monsters, stats: { mhp: 40, defence: 15, speed: 1 }, pools: { hp: 30 } }
  steps:
    - use: { user: hero, skill: attack, target: wolf }
    - use: { user: hero, skill: attack, target: turtle }
    - expect: { wolf.hp: 34, turtle.hp: 30 }

- name: A timed hit's grade raises that blow alone
  units: *trio
  steps:
    - use: { user: hero, skill: attack, target: wolf, inputs: { grade: 1 } }
    - use: { user: hero, skill: attack, target: wolf, inputs: { grade: 2 } }
    - use: { user: hero, skill: attack, target: wolf }
    - expect_events: [{ type: damage, amount: 9 }, { type: damage, amount: 12 }, { type: damage, amount: 6 }]

- name: Defending halves damage until the defender's next turn
  units: *trio
  params: { guard: { rate: 0.5 } }
  steps:
    - set: { hero.ap: 0 }
    - turn: hero
    - use: { user: hero, skill: defend }
    - turn: wolf
    - use: { user: wolf, skill: attack, target: hero }
    - expect: { hero.hp: 36, hero.ap: 1 }
    - turn: turtle
    - turn: hero
    - expect: { hero.effects: [] }

- name: A failed escape spends the turn, and one that works ends the battle with no winner
  units: *trio
  steps:
    - force: { escape: [false, true] }
    - use: { user: hero, skill: run }
    - expect: { outcome: null }
    - use: { user: hero, skill: run }
    - expect: { outcome: draw }
    - expect_events: [{ type: left, unit: hero }]

- name: Nobody escapes a foe that is 10 faster
  units:
    hero: { team: heroes, stats: { mhp: 40, speed: 5 } }
    hawk: { team: monsters, stats: { mhp: 40, speed: 15 } }
  steps:
    - use: { user: hero, skill: run }
    - expect_events: [{ type: rolled, name: escape, result: false }]

- name: An ability costs AP, and is barred without it
  units: *trio
  steps:
    - use: { user: hero, skill: haymaker, target: wolf }
    - expect: { wolf.hp: 24, hero.ap: 1, hero.usable: [attack], hero.menu.haymaker.barred: needs 2 ap }

- name: A monster that observes does nothing
  units: &pond
    frog: { team: monsters, like: frog }
    hero: { team: heroes, stats: { mhp: 40 } }
  steps:
    - force: { ai: observe }
    - act: frog
    - expect: { hero.hp: 40, hero.effects: [], frog.ap: 3 }
    - expect_events: [{ type: action, skill: observe }]

- name: A monster draws again when it cannot pay for its choice
  units: *pond
  steps:
    - set: { frog.ap: 0 }
    - force: { ai: [sticky_tongue, attack] }
    - act: frog
    - expect: { hero.hp: 34, hero.effects: [] }
