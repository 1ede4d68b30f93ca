boxer:
  stats: { mhp: 40, strength: 11, defence: 3, speed: 8 }
  skills: [attack, defend, run, haymaker]
  ai:
    rules:
      - { skill: run, when: "a.allies.len() == 1 && a.hp < 8" }
    weighted: { attack: 6, haymaker: 3, defend: 1 }

dancer:
  stats: { mhp: 30, strength: 9, defence: 2, speed: 12 }
  skills: [attack, defend, run, leg_sweep]
  ai:
    rules:
      - { skill: run, when: "a.allies.len() == 1 && a.hp < 8" }
    weighted: { attack: 6, leg_sweep: 2, defend: 1 }

wolf:
  stats: { mhp: 26, strength: 9, defence: 2, speed: 10 }
  skills: [attack, pounce, observe]
  ai:
    weighted: { attack: 70, pounce: 20, observe: 10 }

frog:
  stats: { mhp: 20, strength: 6, defence: 4, speed: 5 }
  skills: [attack, sticky_tongue, observe]
  ai:
    weighted: { attack: 20, sticky_tongue: 20, observe: 60 }
