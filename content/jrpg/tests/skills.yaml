- name: A skill's scope decides whom it can reach
  units: &six
    hero: { team: heroes, stats: { mhp: 400, mmp: 99, atk: 20, mag: 10, luck: 10 }, pools: { hp: 200, tp: 100 }, skills: [revive] }
    ally: { team: heroes, stats: { mhp: 400 }, pools: { hp: 200 } }
    page: { team: heroes, stats: { mhp: 100 } }
    imp: { team: monsters, stats: { mhp: 400, def: 10, evasion: 25 } }
    bat: { team: monsters, stats: { mhp: 400, def: 10 } }
  steps:
    - set: { page.hp: 0 }
    - expect:
        hero.menu.defend.targets: [hero]
        hero.menu.attack.targets: [imp, bat]
        hero.menu.heal.targets: [hero, ally]
        hero.menu.bravery.targets: [ally]
        hero.menu.revive.targets: [page]
        hero.menu.tempest.targets: [hero, ally, imp, bat]

- name: A spell on all foes hits each once and is paid for once
  units: *six
  steps:
    - use: { user: hero, skill: blizzard }
    - expect: { imp.hp: 380, bat.hp: 380, ally.hp: 200, hero.mp: 90 }

- name: A random scope draws a foe for each hit
  units: *six
  steps:
    - force: { target: [bat, imp, bat] }
    - use: { user: hero, skill: thunderstorm }
    - expect: { imp.hp: 390, bat.hp: 380 }

- name: A random scope draws an ally for each hit
  units: *six
  steps:
    - force: { target: [ally, ally] }
    - use: { user: hero, skill: fairy_dust }
    - expect: { hero.hp: 200, ally.hp: 260 }

- name: Healing all allies stops at max HP and passes over the fallen
  units: *six
  steps:
    - set: { page.hp: 0, ally.hp: 390 }
    - use: { user: hero, skill: heal_all }
    - expect: { hero.hp: 240, ally.hp: 400, page.hp: 0, imp.hp: 400 }

- name: Revive brings one ally back with a quarter of its HP, and needs someone fallen
  units: *six
  steps:
    - set: { page.hp: 0 }
    - use: { user: hero, skill: revive, target: page }
    - expect: { page.alive: true, page.hp: 25, hero.menu.revive.barred: no target }

- name: A miracle raises all the fallen, for both of its costs
  units: *six
  steps:
    - set: { page.hp: 0, ally.hp: 0 }
    - use: { user: hero, skill: miracle }
    - expect: { page.hp: 100, ally.hp: 400, hero.mp: 69, hero.tp: 50 }

- name: A cost can be in HP
  units: *six
  steps:
    - use: { user: hero, skill: blood_blade, target: imp }
    - expect: { hero.hp: 170, hero.tp: 80, imp.hp: 280 }

- name: A skill that is short of one cost pays none
  units: *six
  steps:
    - set: { hero.tp: 19 }
    - use: { user: hero, skill: blood_blade, target: imp }
    - expect: { hero.hp: 200, hero.tp: 19, imp.hp: 400 }
    - expect_events: [{ type: action_failed, reason: needs 20 tp }]

- name: Each of several hits rolls its own critical, which doubles it
  units: *six
  steps:
    - force: { critical: [false, true] }
    - use: { user: hero, skill: double_slash, target: imp }
    - expect_events: [{ type: damage, amount: 60, critical: false }, { type: damage, amount: 120, critical: true }]

- name: Hits left over when the target falls are lost
  units: *six
  steps:
    - set: { imp.hp: 50 }
    - use: { user: hero, skill: double_slash, target: imp }
    - expect_events: [{ type: damage, count: 1 }]
    - expect: { imp.alive: false, bat.hp: 400 }

- name: A miss deals nothing and carries nothing
  units: *six
  steps:
    - force: { accuracy: false }
    - use: { user: hero, skill: venom_fang, target: imp }
    - expect: { imp.hp: 400, imp.effects: [] }
    - expect_events: [{ type: missed, target: imp }]

- name: Variance spreads damage by its share either way
  units: *six
  steps:
    - force: { variance: [0.8, 1.2] }
    - use: { user: hero, skill: double_slash, target: imp }
    - expect_events: [{ type: damage, amount: 48 }, { type: damage, amount: 72 }]

- name: Drain heals by half of what was really lost
  units: *six
  steps:
    - use: { user: hero, skill: drain, target: imp }
    - expect: { imp.hp: 380, hero.hp: 210 }
    - set: { imp.hp: 6 }
    - use: { user: hero, skill: drain, target: imp }
    - expect: { hero.hp: 213 }

- name: An antidote cures poison, and purify every debuff
  units: *six
  steps:
    - run: { a: ally, script: 'for id in ["poison", "sleep", "def_down", "regen"] { a.apply(id); }' }
    - use: { user: hero, skill: antidote, target: ally }
    - expect: { ally.effects: [sleep, def_down, regen] }
    - use: { user: hero, skill: purify, target: ally }
    - expect: { ally.effects: [regen] }

- name: An effect's chance is rolled for each target
  units: *six
  steps:
    - force: { sleep: [false, true] }
    - use: { user: hero, skill: lullaby }
    - expect: { imp.effects: [], bat.effects: [sleep] }
    - expect_events: [{ type: effect_resisted, holder: imp, immune: false }]

- name: Immunity stops an effect and lets the damage through
  units:
    hero: { team: heroes, stats: { mhp: 400, atk: 20 } }
    cleric: { team: monsters, stats: { mhp: 400 }, equipment: [star_pendant] }
  steps:
    - use: { user: hero, skill: venom_fang, target: cleric }
    - expect: { cleric.hp: 340, cleric.effects: [] }
    - expect_events: [{ type: effect_resisted, effect: poison, immune: true }]

- name: Resistance to a tag makes a sure effect a matter of chance
  units:
    hero: { team: heroes, stats: { mhp: 400, mmp: 9 } }
    lich: { team: monsters, like: lich }
  steps:
    - force: { soaked: false }
    - use: { user: hero, skill: soak, target: lich }
    - expect: { lich.effects: [] }

- name: A chance of 0 never comes up, and one of 100 always does
  seed: 1
  units:
    hero: { team: heroes, stats: { mhp: 1 } }
    imp: { team: monsters, stats: { mhp: 5000 } }
  skills:
    wild: { hits: 100, accuracy: 0, effects: [damage: { formula: 1 }] }
    sure: { hits: 100, accuracy: 100, critical: 0, effects: [damage: { formula: 1 }, apply: { effect: poison, chance: 0 }] }
  steps:
    - use: { user: hero, skill: wild, target: imp }
    - use: { user: hero, skill: sure, target: imp }
    - expect: { imp.hp: 4900, imp.effects: [] }
