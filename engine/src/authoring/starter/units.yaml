hero:
  stats: { mhp: 100, atk: 14, def: 6, spd: 12 }
  skills: [attack, ignite]
  # How often it picks each skill when no player chooses.
  ai: { weighted: { attack: 2, ignite: 1 } }

slime:
  stats: { mhp: 120, atk: 12, def: 4, spd: 10 }
  skills: [attack]
  # It takes double damage from fire.
  resistances: { fire: 2 }
