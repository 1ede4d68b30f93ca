- name: Stats follow the level, by formula and by table
  units:
    torva: { team: heroes, like: torva }
    kessit: { team: heroes, like: kessit, stats: { level: 6 } }
    ondrel: { team: heroes, like: ondrel, stats: { level: 20 } }
    rat: { team: monsters, like: mire_rat }
    big_rat: { team: monsters, like: mire_rat, stats: { level: 10 } }
  steps:
    - expect: { torva.mhp: 88, torva.atk: 14 }
    # Halfway from 16 to 41, rounded down.
    - expect: { kessit.atk: 28 }
    - expect: { ondrel.mhp: 264, ondrel.mp: 112, ondrel.mag: 68 }
    # HP is the bestiary's 12 + 10 a level, and attack the template's 10 + 3.5 a level.
    - expect: { rat.mhp: 32, rat.atk: 17, big_rat.mhp: 112, big_rat.atk: 45 }

- name: A win gives gold and a potion to the bag, and XP to those still standing
  encounter: causeway
  steps:
    - force: { drop: [false, true, false] }
    - run: { a: torva, b: pim, script: "b.knock_out(); for foe in a.foes { foe.knock_out(); }" }
    # Levels 3, 2 and 3: 5 gold a level, and 24 + 10 + 24 XP.
    - expect: { winner: heroes, "team:heroes.gold": 40, "team:heroes.potion": 3 }
    - expect: { torva.xp: 58, torva.level: 3, pim.xp: 0 }
    # Kessit had 90 of the 120 that level 3 asks.
    - expect: { kessit.level: 4, kessit.xp: 28, kessit.mhp: 112 }

- name: One win can give several levels and their skills, but none past 20
  units:
    pim: { team: heroes, like: pim }
    torva: { team: heroes, like: torva, stats: { level: 20 }, pools: { xp: 5000 } }
    rat: { team: monsters, like: mire_rat, stats: { xp_reward: 205 } }
  steps:
    - expect: { pim.skills: [attack, mend, defend, potion, ether, salts, flee] }
    - use: { user: torva, skill: attack }
    # 20 + 60 + 120 for three levels.
    - expect: { pim.level: 4, pim.xp: 5, torva.level: 20 }
    - expect: { pim.skills: [attack, mend, glimmer, defend, potion, ether, salts, flee] }
