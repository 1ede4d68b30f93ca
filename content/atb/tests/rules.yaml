- name: Flat haste and percentage slow give one speed in either order
  units:
    a: { team: heroes, stats: { mhp: 100, spd: 40 } }
    b: { team: heroes, stats: { mhp: 100, spd: 40 } }
  params: &pins { haste: { power: 20 }, slow: { rate: 0.5 }, bug: { damage: 3 } }
  steps:
    - apply: { effect: haste, target: a }
    - apply: { effect: slow, target: a }
    - apply: { effect: slow, target: b }
    - apply: { effect: haste, target: b }
    - expect: { a.spd: 30, b.spd: 30 }
    - remove: { effect: haste, target: a }
    - expect: { a.spd: 20 }

- name: Slow takes from 1% to 99%
  units:
    a: { team: heroes, stats: { mhp: 100, spd: 200 } }
  steps:
    - apply: { effect: slow, target: a, params: { rate: 5 } }
    - expect: { a.spd: 2 }
    - apply: { effect: slow, target: a, params: { rate: 0 } }
    - expect: { a.spd: 198 }

- name: A gauge keeps its progress when speed changes
  units: &pair
    hero: { team: heroes, stats: { mhp: 100, atk: 20, spd: 40 }, effects: [energy_flow], skills: [attack, quicken] }
    wolf: { team: monsters, stats: { mhp: 100, spd: 1 } }
  params: *pins
  steps:
    - seconds: 1
    - apply: { effect: haste, target: hero }
    - turn: hero
    - expect: { tick: 2 }

- name: A gauge restarts at the action's readiness, or at 0
  units: *pair
  steps:
    - turn: hero
    - use: { user: hero, skill: quick_jab, target: wolf }
    - end_turn: {}
    - expect: { tick: 2.5, hero.ctr: 30 }
    - turn: hero
    - use: { user: hero, skill: attack, target: wolf }
    - end_turn: {}
    - expect: { tick: 4.25, hero.ctr: 0 }

- name: Energy starts at 0, grows by 1 a turn and pays for actions
  units: *pair
  steps:
    - expect: { hero.energy: 0 }
    - turn: hero
    - expect: { hero.energy: 1, hero.menu.quicken.barred: needs 2 energy }
    - turn: hero
    - use: { user: hero, skill: quicken, target: hero }
    - expect: { hero.energy: 0, hero.effects: [energy_flow, haste] }

- name: One script serves two strengths
  units: &charged
    hero: { team: heroes, stats: { mhp: 100, spd: 40 }, pools: { energy: 6 } }
    wolf: { team: monsters, stats: { mhp: 100, spd: 1 }, pools: { energy: 6 } }
  params: *pins
  steps:
    - use: { user: hero, skill: quicken, target: hero }
    - expect: { hero.spd: 60, hero.effects.haste.time_left: 20 }
    - use: { user: hero, skill: overclock }
    - expect: { hero.spd: 90, hero.effects.haste.time_left: 6, hero.effects.haste.description: Speed is 50 higher. }

- name: An antidote ends every bug early
  units: *charged
  params: *pins
  steps:
    - use: { user: wolf, skill: infest, target: hero }
    - use: { user: wolf, skill: infest, target: hero }
    - seconds: 5.5
    - expect: { hero.hp: 94, hero.effects.bug.time_left: 14.5 }
    - use: { user: hero, skill: antidote, target: hero }
    - seconds: 20
    - expect: { hero.hp: 94, hero.effects: [] }

- name: Effects are removed by tag, and all at once
  units: *charged
  steps:
    - run: { a: hero, script: 'for id in ["bug", "slow", "haste", "shell"] { a.apply(id); }' }
    - use: { user: hero, skill: cleanse, target: hero }
    - expect: { hero.effects: [haste, shell] }
    - use: { user: wolf, skill: reboot, target: hero }
    - expect: { hero.effects: [], hero.spd: 40 }

- name: One long frame loses none of a bug's five bites
  units: *charged
  params: *pins
  steps:
    - apply: { effect: bug, target: hero }
    - real_seconds: 60
    - expect: { hero.hp: 85 }

- name: An effect applied during a pause or slow motion obeys it
  units: *charged
  params: *pins
  steps:
    - set: { paused: true, time_scale: 0.25 }
    - apply: { effect: bug, target: hero }
    - real_seconds: 30
    - expect: { hero.ctr: 0, hero.effects.bug.time_left: 20 }
    - set: { paused: false }
    - real_seconds: 8
    - expect: { hero.ctr: 80, hero.effects.bug.time_left: 18 }

- name: An effect applied to an inactive unit waits with it
  units: *charged
  params: *pins
  steps:
    - set: { hero.active: false }
    - apply: { effect: bug, target: hero }
    - seconds: 30
    - expect: { hero.ctr: 0, wolf.ctr: 30, hero.effects.bug.time_left: 20 }
    - set: { hero.active: true }
    - seconds: 4
    - expect: { hero.hp: 97 }

- name: The fight in the clearing plays to a victory
  encounter: clearing
  seed: 1
  steps:
    - play: 500
    - expect: { outcome: victory }

# 100 / 39.75 is 2.5157 s.
- name: A slowed speed keeps its fraction
  units:
    a: { team: heroes, stats: { mhp: 100, spd: 53 } }
  steps:
    - apply: { effect: slow, target: a, params: { rate: 0.25 } }
    - turn: a
    - expect: { a.spd: 39.75, tick: 2.516 }
