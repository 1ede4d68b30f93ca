# Haste, slow and stop under each of the three schedulers.

- name: Haste doubles a counter's gain, and leaves a turn's cost and a delay alone
  units: &pair
    hero: { team: heroes, stats: { mhp: 100, spd: 50 } }
    ogre: { team: monsters, stats: { mhp: 100, spd: 40 } }
  params: &rates { haste: { rate: 2 }, slow: { rate: 0.5 } }
  steps:
    - apply: { effect: haste, target: hero }
    - turn: hero
    - expect: { tick: 10, hero.ctr: 1000, ogre.ctr: 400 }
    - end_turn: { acted: true }
    - run: { a: hero, script: "a.ctr -= 100" }
    - expect: { hero.ctr: 200 }

- name: Haste fills a gauge twice as fast
  scheduler: &gauge { gauge: { speed: spd } }
  units: *pair
  params: *rates
  steps:
    - apply: { effect: haste, target: hero, seconds: 1.5 }
    - turn: hero
    - expect: { tick: 1, ogre.ctr: 40 }
    - seconds: 1
    - expect: { hero.ctr: 75, hero.effects: [] }

- name: Haste doubles initiative, and gives no second turn in a round
  scheduler: &rounds { rounds: { speed: spd } }
  units: *pair
  params: *rates
  steps:
    - apply: { effect: haste, target: ogre, rounds: 1 }
    - expect: { ogre.initiative: 80 }
    - rounds: 2
    - expect: { order: [ogre, hero, hero, ogre] }

- name: Haste lasts three of the holder's turns
  units: *pair
  params: *rates
  steps:
    - apply: { effect: haste, target: hero }
    - ticks: 19
    - expect: { order: [hero, hero], hero.effects: [haste] }
    - ticks: 1
    - expect: { order: [hero, hero, hero], hero.effects: [] }

- name: Slow halves a counter's gain, and leaves a delay alone
  units: *pair
  params: *rates
  steps:
    - apply: { effect: slow, target: hero, ticks: 4 }
    - run: { a: hero, script: "a.ctr -= 100" }
    - ticks: 6
    - expect: { hero.ctr: 100, hero.effects: [] }

- name: Slow fills a gauge half as fast
  scheduler: *gauge
  units: *pair
  params: *rates
  steps:
    - apply: { effect: slow, target: hero }
    - turn: ogre
    - turn: hero
    - expect: { tick: 4 }

- name: Slow halves initiative
  scheduler: *rounds
  units: *pair
  params: *rates
  steps:
    - apply: { effect: slow, target: hero, rounds: 1 }
    - expect: { hero.initiative: 25 }
    - rounds: 2
    - expect: { order: [ogre, hero, hero, ogre] }

- name: Haste and slow cancel exactly, even at an odd speed
  units:
    hero: { team: heroes, stats: { mhp: 100, spd: 101 } }
  params: *rates
  steps:
    - apply: { effect: slow, target: hero }
    - apply: { effect: haste, target: hero }
    - ticks: 5
    - expect: { hero.ctr: 505, hero.initiative: 101 }

- name: Stop holds a counter for its ticks, and a delay still bites
  units: *pair
  steps:
    - apply: { effect: stop, target: hero, ticks: 10 }
    - run: { a: hero, script: "a.ctr -= 20" }
    - ticks: 12
    - expect: { hero.ctr: 80, hero.effects: [] }

- name: Stop denies a full counter its turn, which costs nothing and fires nothing
  units: *pair
  steps:
    - set: { hero.ctr: 1000 }
    - apply: { effect: stop, target: hero, ticks: 3 }
    - apply: { effect: poison, target: hero }
    - ticks: 2
    - expect: { order: [], hero.ctr: 1000, hero.hp: 100, hero.can_act: false }
    - turn: hero
    - expect: { tick: 3, hero.ctr: 1000 }
    - expect_events: [{ type: turn_denied, unit: hero, cause: stop, count: 1 }]

- name: Stop holds a gauge where it is
  scheduler: *gauge
  units:
    hero: { team: heroes, stats: { mhp: 100, spd: 50 } }
  steps:
    - seconds: 1
    - apply: { effect: stop, target: hero, ticks: 10 }
    - seconds: 10
    - expect: { hero.ctr: 50, hero.effects: [] }
    - turn: hero
    - expect: { tick: 12 }

- name: Stop denies the holder's turn in each round that it lasts
  scheduler: *rounds
  units: *pair
  steps:
    - apply: { effect: stop, target: hero, ticks: 2 }
    - rounds: 3
    - expect: { order: [ogre, ogre, hero, ogre] }

- name: Stop bars reactions
  units: *pair
  skills:
    jab: { effects: [damage: { formula: 10 }] }
  steps:
    - apply: { effect: stop, target: hero }
    - run: { a: hero, b: ogre, script: 'a.use_skill("jab", b)' }
    - expect: { ogre.hp: 100 }
    - expect_events: [{ type: action_failed, unit: hero, reason: cannot act }]
