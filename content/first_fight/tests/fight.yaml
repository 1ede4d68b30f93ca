- name: Every fight is short, and shows each of the five effects once
  encounter: bridge
  steps:
    - simulate:
        battles: 200
        expect:
          turns.max: [0, 20]
          effects.haste.applications: [1, 1]
          effects.slow.applications: [1, 1]
          effects.stop.applications: [1, 1]
          effects.poison.applications: [1, 1]
          effects.def_down.applications: [1, 1]

- name: Sunder halves the defence that the next blow meets
  encounter: bridge
  steps:
    - use: { user: knight, skill: sunder, target: ogre }
    - use: { user: knight, skill: attack, target: ogre }
    # 130 - (48 - 20) - (48 - 10)
    - expect: { ogre.def: 10, ogre.hp: 64 }
