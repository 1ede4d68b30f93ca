- name: The back row halves melee both ways, but not spells, until the front row falls
  units:
    first: { team: heroes, stats: { mhp: 100, def: 20 } }
    second: { team: heroes, stats: { mhp: 100 } }
    third: { team: heroes, stats: { mhp: 100, atk: 20, def: 20, res: 20 } }
    ogre: { team: monsters, stats: { mhp: 100, atk: 20, def: 20, mag: 20 } }
  steps:
    - apply: { effect: rows, target: field }
    - use: { user: ogre, skill: attack, target: first }
    - use: { user: ogre, skill: attack, target: third }
    - use: { user: third, skill: attack }
    - expect: { first.hp: 80, third.hp: 90, ogre.hp: 90 }
    - use: { user: ogre, skill: ghost_flame, target: third }
    - expect: { third.hp: 70 }
    - set: { first.hp: 0, second.hp: 0 }
    - use: { user: ogre, skill: attack, target: third }
    - expect: { third.hp: 50 }

- name: Light doubles against the undead, and fire heals a wisp
  units:
    mage: { team: heroes, stats: { mhp: 10, mmp: 10, mag: 20 } }
    sexton: { team: monsters, like: drowned_sexton, stats: { mhp: 100, res: 20 } }
    wisp: { team: monsters, like: marsh_wisp, stats: { mhp: 100, res: 20 }, pools: { hp: 10 } }
  steps:
    - use: { user: mage, skill: glimmer, target: sexton }
    - use: { user: mage, skill: cinder, target: wisp }
    - expect: { sexton.hp: 60, wisp.hp: 36, mage.mp: 4 }

- name: Everyone draws on one bag, until it is empty
  encounter: porch
  steps:
    - set: { torva.hp: 10, ondrel.mp: 0, kessit.hp: 0 }
    - use: { user: pim, skill: potion, target: torva }
    - use: { user: torva, skill: salts, target: kessit }
    - use: { user: torva, skill: ether, target: ondrel }
    # The salts give 40% of 168.
    - expect: { torva.hp: 110, kessit.hp: 67, ondrel.mp: 20, "team:heroes.potion": 2 }
    - expect: { pim.menu.ether.barred: needs 1 ether }

- name: Fleeing can fail, and gives no spoils when it works
  encounter: causeway
  steps:
    - set: { mire_rat.hp: 0 }
    - force: { escape: [61, 60] }
    - use: { user: pim, skill: flee }
    - expect: { outcome: null }
    - use: { user: pim, skill: flee }
    - expect: { ending: fled, winner: null, pim.xp: 0, "team:heroes.gold": 0 }

- name: Pim heals whoever has the least share of HP left
  encounter: causeway
  steps:
    # Torva has more HP than Ondrel, but 32% against 45%.
    - set: { torva.hp: 40, ondrel.hp: 35 }
    - run: { a: pim, script: "a.act_next();" }
    - act: pim
    # Three times a magic of 18.
    - expect: { torva.hp: 94, ondrel.hp: 35 }
