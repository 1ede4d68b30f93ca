# The demo's three know no skills, so each turn costs the same and only the effects change their order.
rogue: { stats: { mhp: 32, atk: 12, def: 8, spd: 110 } }
warrior: { stats: { mhp: 43, atk: 10, def: 10, spd: 100 } }
wizard: { stats: { mhp: 30, atk: 9, def: 6, spd: 98 } }

knight:
  like: warrior
  skills: [attack]
  equipment: [sword, shield, helm]

time_mage:
  like: wizard
  skills: [attack, quicken, hinder, halt]
  ai:
    rules:
      - { skill: quicken, when: 'b != a && !b.has("haste")' }
    weighted: { attack: 2, hinder: 2, halt: 1 }

bandit:
  like: rogue
  skills: [attack]
  equipment: [cursed_sword]

brute:
  like: warrior
  skills: [attack]
  equipment: [broadsword]
