# Poison, regen and guard.

- name: Poison bites three times under the counter
  units: &pair
    hero: { team: heroes, stats: { mhp: 105, spd: 100 } }
    ogre: { team: monsters, stats: { mhp: 100, spd: 1 } }
  params: &pins { poison: { percent: 10 }, regen: { percent: 10 }, guard: { rate: 0.5 } }
  steps: &three_bites
    - apply: { effect: poison, target: hero }
    - turn: hero
    - expect: { hero.hp: 95 }
    - ticks: 30
    - expect: { hero.hp: 75, hero.effects: [] }

- name: Poison bites three times under the gauge
  scheduler: { gauge: { speed: spd } }
  units: *pair
  params: *pins
  steps: *three_bites

- name: Poison bites three times under rounds
  scheduler: { rounds: { speed: spd } }
  units: *pair
  params: *pins
  steps: *three_bites

- name: Poison can knock out, and its source gets the credit
  units: *pair
  params: *pins
  steps:
    - set: { hero.hp: 4 }
    - apply: { effect: poison, target: hero, source: ogre }
    - ticks: 10
    - expect: { hero.hp: 0, winner: monsters }
    - expect_events: [{ type: knocked_out, unit: hero, source: ogre }]

- name: Regen heals as each of three turns ends
  units: *pair
  params: *pins
  steps:
    - set: { hero.hp: 50 }
    - apply: { effect: regen, target: hero }
    - turn: hero
    - expect: { hero.hp: 50 }
    - end_turn: {}
    - expect: { hero.hp: 60 }
    - ticks: 30
    - expect: { hero.hp: 80, hero.effects: [] }

- name: Regen stops at max HP
  units: *pair
  params: *pins
  steps:
    - set: { hero.hp: 101 }
    - apply: { effect: regen, target: hero }
    - ticks: 10
    - expect: { hero.hp: 105 }

- name: Guard halves every blow until the holder's next turn begins
  units: *pair
  params: *pins
  skills: &club
    club: { effects: [damage: { formula: 21 }] }
  steps:
    - turn: hero
    - apply: { effect: guard, target: hero }
    - end_turn: {}
    - use: { user: ogre, skill: club, target: hero }
    - use: { user: ogre, skill: club, target: hero }
    - expect: { hero.hp: 85 }
    - turn: hero
    - use: { user: ogre, skill: club, target: hero }
    - expect: { hero.hp: 64, hero.effects: [] }

- name: Guard does not soften poison
  units: *pair
  params: *pins
  steps:
    - apply: { effect: poison, target: hero }
    - apply: { effect: guard, target: hero }
    - turn: hero
    - expect: { hero.hp: 95 }
