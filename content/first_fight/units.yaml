# Each unit has the MP to use each of its arts once. The first rule that fits is taken.
knight:
  stats: { mhp: 140, mmp: 1, atk: 24, def: 14, spd: 10 }
  skills: [attack, sunder]
  ai:
    rules:
      - { skill: sunder, lowest: -b.def }
      - { skill: attack, lowest: -b.def }

mage:
  stats: { mhp: 80, mmp: 5, atk: 16, def: 8, spd: 14 }
  skills: [attack, quicken, halt]
  ai:
    rules:
      - { skill: halt, lowest: -b.atk }
      - { skill: quicken }
      - { skill: attack, lowest: b.hp }

ogre:
  stats: { mhp: 130, atk: 30, def: 20, spd: 8 }
  skills: [attack]

spider:
  stats: { mhp: 55, mmp: 5, atk: 15, def: 8, spd: 12 }
  skills: [attack, web, bite]
  ai:
    rules:
      - { skill: web, lowest: -b.spd }
      - { skill: bite, lowest: -b.hp }
