- name: Wounds, spent MP and the bag go on to the next room, after a breather
  encounter: drowned_abbey
  params: { breather: { percent: 10 } }
  steps:
    - set: { torva.hp: 10, ondrel.mp: 0, kessit.hp: 0 }
    - use: { user: pim, skill: potion, target: torva }
    - use: { user: pim, skill: flee }
    - next_battle
    # A tenth of 214 HP, and of 46 MP.
    - expect: { sequence.encounter: nave, torva.hp: 131, ondrel.mp: 4 }
    - expect: { kessit.alive: false, "team:heroes.potion": 2 }

- name: The party clears the abbey in 40% to 85% of runs, and has little MP left
  encounter: drowned_abbey
  steps:
    - simulate:
        battles: 150
        expect: { sequence.clear_percent: [40, 85], measures.mp_left.heroes: [0, 0.3] }
