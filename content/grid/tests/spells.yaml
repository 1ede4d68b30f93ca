# In the courtyard the slate units are warden#2 (f4), fowler#2 (g6) and kindler#2 (g2). Cinderfall deals 16 + 8 = 24.

- name: Cinderfall lands after 6 ticks, on friend and foe
  encounter: courtyard
  steps:
    - use: { user: "warden#2", skill: walk, option: d3 }
    - use: { user: warden, skill: walk, option: b3 }
    - use: { user: kindler, skill: cinderfall, option: c3 }
    - ticks: 5
    - expect: { kindler.mp: 8, kindler.effects.chanting.tile: c3, "warden#2.hp": 60 }
    - ticks: 1
    - expect: { "warden#2.hp": 36, warden.hp: 36, kindler.hp: 38 }

- name: Cinderfall misses one who walks out, and burns one who walks in
  encounter: courtyard
  steps:
    - use: { user: "warden#2", skill: walk, option: d3 }
    - use: { user: kindler, skill: cinderfall, option: d3 }
    - use: { user: "warden#2", skill: walk, option: f4 }
    - use: { user: "kindler#2", skill: walk, option: e3 }
    - ticks: 6
    - expect: { "warden#2.hp": 60, "kindler#2.hp": 14 }

- name: A light blow leaves a chant going, and a heavy one breaks it
  encounter: courtyard
  params: { chanting: { limit: 18 } }
  steps:
    - use: { user: "warden#2", skill: walk, option: d3 }
    - use: { user: kindler, skill: cinderfall, option: d3 }
    - run: { a: kindler, script: "a.damage(17);" }
    - expect: { kindler.charging: cinderfall }
    - run: { a: kindler, script: "a.damage(18);" }
    - ticks: 6
    - expect: { kindler.charging: null, kindler.mp: 8, "warden#2.hp": 60 }

- name: A poultice reaches allies up to 2 steps away
  encounter: waylaid
  steps:
    - use: { user: warden, skill: walk, option: d6 }
    - use: { user: fowler, skill: walk, option: e4 }
    - set: { fowler.hp: 10 }
    - expect: { herbalist.menu.poultice.targets: [herbalist, kindler, fowler] }
    - use: { user: herbalist, skill: poultice, target: fowler }
    - expect: { fowler.hp: 28 }
