knight:
  stats: { mhp: 420, atk: 22, def: 16, spd: 95, luck: 10 }
  equipment: [longsword, ruby_ring]
  skills: [attack, double_slash, blood_blade, shield_bash, armour_break, defend]
  ai:
    rules:
      - { skill: double_slash, lowest: b.hp }
      - { skill: armour_break, when: 'b.def >= 20 && !b.has("def_down")', chance: 50 }
    weighted: { attack: 6, shield_bash: 1, blood_blade: 1, defend: 0 }

mage:
  stats: { mhp: 260, mmp: 60, atk: 12, def: 10, mag: 24, spd: 105, evasion: 5 }
  skills: [attack, fire, blizzard, thunderstorm, lullaby, halt, soak]
  ai:
    rules:
      - { skill: fire, when: 'b.resistance("fire") > 1' }
      - { skill: blizzard, when: 'b.resistance("ice") > 1' }
    weighted: { thunderstorm: 6, lullaby: 1, halt: 1, soak: 1 }

cleric:
  stats: { mhp: 300, mmp: 70, atk: 14, def: 12, mag: 20, spd: 100 }
  equipment: [star_pendant]
  skills: [attack, smite, heal, heal_all, fairy_dust, revive, miracle, antidote, purify, bravery, quicken, renew, fire_ward]
  ai:
    # The first rule that fits is taken.
    rules:
      - { skill: revive }
      - { skill: heal, when: "b.hp < b.mhp * 0.3", lowest: b.hp / b.mhp }
      - { skill: antidote, when: 'b.has("poison")' }
      - { skill: purify, when: "!b.can_act" }
      - { skill: bravery, when: 'b.atk > b.mag && !b.has("atk_up")' }
      - { skill: heal_all, when: "a.allies.all(|ally| ally.hp < ally.mhp * 0.7)" }
      - { skill: smite, when: 'b.resistance("holy") > 1' }
    weighted: { attack: 2, quicken: 1, renew: 1, fire_ward: 1, fairy_dust: 0, miracle: 0 }

ice_golem:
  tags: [armoured]
  stats: { mhp: 620, atk: 28, def: 20, spd: 70 }
  resistances: frozen
  effect_rates: { poison: immune, stun: resistant }
  skills: [attack]

fire_bat:
  tags: [flying]
  stats: { mhp: 220, mmp: 16, atk: 18, def: 8, mag: 15, spd: 125, evasion: 20 }
  resistances: burning
  skills: [venom_fang, fire]

lich:
  tags: [undead]
  stats: { mhp: 560, mmp: 70, atk: 14, def: 12, mag: 21, spd: 90 }
  effect_rates: { debuff: resistant, sleep: immune }
  skills: [attack, drain, lullaby, blizzard, tempest]
  ai:
    script: lich_mind
    weighted: { attack: 2, blizzard: 3, lullaby: 1, drain: 1, tempest: 0 }
