- name: The cleric heals the worst hurt ally under 30%
  units: &party
    cleric: { team: heroes, like: cleric }
    knight: { team: heroes, stats: { mhp: 1000, atk: 20 } }
    page: { team: heroes, stats: { mhp: 100 } }
    imp: { team: monsters, stats: { mhp: 1000 } }
  steps:
    - set: { knight.hp: 200, page.hp: 29 }
    - apply: { effect: poison, target: page }
    - act: cleric
    - expect_events: [{ type: action, skill: heal, targets: [knight] }]

- name: At 30% exactly, the cleric cures poison instead
  units: *party
  steps:
    - set: { page.hp: 30 }
    - apply: { effect: poison, target: page }
    - act: cleric
    - expect_events: [{ type: action, skill: antidote, targets: [page] }]

- name: The cleric revives before anything else
  units: *party
  steps:
    - set: { knight.hp: 1, page.hp: 0 }
    - act: cleric
    - expect: { page.alive: true, knight.hp: 1 }

- name: A rule whose skill cannot be paid for is passed over
  units: *party
  steps:
    - set: { knight.hp: 1, cleric.mp: 4 }
    - act: cleric
    - expect_events: [{ type: action, skill: bravery }]

- name: The cleric does not reapply a buff
  units: *party
  steps:
    - act: cleric
    - act: cleric
    - expect_events: [{ type: action, skill: bravery, targets: [knight], count: 1 }, { type: action, count: 2 }]

- name: The mage uses fire on the foe that is weak to it
  units:
    mage: { team: heroes, like: mage }
    bat: { team: monsters, stats: { mhp: 500 }, resistances: burning }
    golem: { team: monsters, stats: { mhp: 500 }, resistances: frozen }
  steps:
    - act: mage
    - expect_events: [{ type: action, skill: fire, targets: [golem] }]

- name: The lich's script drains the weakest foe once it is hurt
  units: &lair
    lich: { team: monsters, like: lich }
    imp: { team: monsters, stats: { mhp: 100 } }
    knight: { team: heroes, stats: { mhp: 900 } }
    page: { team: heroes, stats: { mhp: 800 } }
  steps:
    - force: { ai: attack }
    - act: lich
    - set: { lich.hp: 100, knight.hp: 900 }
    - act: lich
    - expect_events: [{ type: action, skill: attack }, { type: action, skill: drain, targets: [page] }]

- name: The lich's script remembers that it has used its tempest
  units: *lair
  steps:
    - set: { imp.hp: 0 }
    - play: 3
    - expect_events: [{ type: action, skill: tempest, turn: 1 }, { type: action, skill: tempest, count: 1 }]

- name: The battle in the crypt plays to a victory
  encounter: crypt
  seed: 1
  steps:
    - play: 500
    - expect: { outcome: victory }
