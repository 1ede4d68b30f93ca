battler:
  effects: [energy_flow]

bear:
  like: battler
  stats: { mhp: 110, atk: 22, def: 6, spd: 42 }
  skills: [attack, concentrate, harden, overclock, ignite]
  ai:
    weighted: { attack: 6, concentrate: 1, harden: 1, overclock: 2, ignite: 1 }

squirrel:
  like: battler
  stats: { mhp: 80, atk: 16, def: 4, spd: 46 }
  skills: [quick_jab, quicken, hinder, antidote, cleanse, patch_up]
  ai:
    rules:
      - { skill: antidote, when: 'b.effects_of("bug").len() >= 2' }
      - { skill: patch_up, when: 'b.hp < b.mhp / 2 && !b.has("mending")' }
      - { skill: quicken, when: '!b.has("haste")', chance: 40 }
    weighted: { quick_jab: 5, hinder: 1, cleanse: 0 }

bugcat:
  like: battler
  stats: { mhp: 120, atk: 18, def: 4, spd: 35 }
  skills: [attack, infest, plague, siphon]
  ai:
    weighted: { attack: 3, infest: 4, plague: 4, siphon: 1 }

wolf:
  like: battler
  stats: { mhp: 130, atk: 24, def: 5, spd: 28 }
  skills: [attack, quick_jab, hinder, reboot]
  ai:
    rules:
      - { skill: reboot, when: 'b.is_foe_of(a) && b.effects_tagged("buff").len() >= 2' }
    weighted: { attack: 3, quick_jab: 2, hinder: 1 }
