# Sleep and stun.

- name: Two turns of sleep lose two turns under the counter
  units: &pair
    hero: { team: heroes, stats: { mhp: 100, spd: 100 }, skills: [jab] }
    ogre: { team: monsters, stats: { mhp: 100, spd: 0 } }
  skills: &skills
    jab: { effects: [damage: { formula: 10 }] }
    tickle: { effects: [damage: { formula: 0 }] }
  steps: &two_turns
    - apply: { effect: sleep, target: hero, turns: 2 }
    - act: hero
    - act: hero
    - expect: { ogre.hp: 100 }
    - act: hero
    - expect: { ogre.hp: 90, hero.effects: [] }
    - expect_events: [{ type: turn_skipped, unit: hero, cause: sleep, count: 2 }]

- name: Two turns of sleep lose two turns under the gauge
  scheduler: { gauge: { speed: spd } }
  units: *pair
  skills: *skills
  steps: *two_turns

- name: Two turns of sleep lose two turns under rounds
  scheduler: { rounds: { speed: spd } }
  units: *pair
  skills: *skills
  steps:
    - apply: { effect: sleep, target: hero, turns: 2 }
    - play: 4
    - expect: { ogre.hp: 100 }
    - act: hero
    - expect: { round: 3, ogre.hp: 90 }

- name: Damage wakes a sleeper, but poison and a blow of 0 do not
  units: *pair
  skills: *skills
  params: { poison: { percent: 10 } }
  steps:
    - apply: { effect: sleep, target: hero }
    - apply: { effect: poison, target: hero }
    - turn: hero
    - use: { user: ogre, skill: tickle, target: hero }
    - expect: { hero.hp: 90, hero.effects: [sleep, poison] }
    - use: { user: ogre, skill: jab, target: hero }
    - expect: { hero.effects: [poison], hero.can_act: true }

- name: Stun loses one turn, which is paid for, and damage does not end it
  units: *pair
  skills: *skills
  steps:
    - apply: { effect: stun, target: hero }
    - use: { user: ogre, skill: jab, target: hero }
    - act: hero
    - end_turn: {}
    - expect: { ogre.hp: 100, hero.ctr: 500, hero.effects: [] }
    - act: hero
    - expect: { ogre.hp: 90 }

- name: A stun that lands after the holder's action loses its next turn
  units: *pair
  skills: *skills
  steps:
    - act: hero
    - apply: { effect: stun, target: hero }
    - act: hero
    - act: hero
    - expect: { ogre.hp: 80 }
    - expect_events: [{ type: turn_skipped, count: 1 }]

- name: A stun that lands before the holder's action loses that turn and no other
  units: *pair
  skills: *skills
  steps:
    - turn: hero
    - apply: { effect: stun, target: hero }
    - act: hero
    - act: hero
    - expect: { ogre.hp: 90 }
    - expect_events: [{ type: turn_skipped, count: 1 }]
