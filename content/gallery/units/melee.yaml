knight:
  tags: [steel, weak_to_water]
  stats: { mhp: 600, mmp: 40, atk: 52, def: 14, mag: 20, res: 8, spd: 62 }
  effects: [cover_ally, counter_attack, diminishing_control]
  skills: [hit, cleave, max_hp_surge, damage_share, knockback, daze, thorns]
  ai:
    weighted: { hit: 30, cleave: 20, max_hp_surge: 8, damage_share: 8, knockback: 12, daze: 10, thorns: 10 }

mage:
  tags: [weak_to_ice]
  stats: { mhp: 400, mmp: 120, atk: 30, def: 6, mag: 62, res: 14, spd: 74 }
  effects: [weakness_extra_turn]
  skills: [hit, fire, ice, water, echo_cast, oiled, delayed_strike, time_stop, mana_shield, rain_weather]
  ai:
    weighted:
      { hit: 2, fire: 22, ice: 16, water: 14, echo_cast: 8, oiled: 8, delayed_strike: 10, time_stop: 7, mana_shield: 5,
        rain_weather: 3 }

rogue:
  stats: { mhp: 450, mmp: 40, atk: 46, def: 8, mag: 24, res: 8, spd: 92 }
  effects: [{ effect: thorns, stacks: 2 }]
  skills: [hit, double_hit, layered_bleed, ramping_poison, buff_steal, decoy, turn_delay, mimic_form]
  ai:
    weighted:
      { hit: 20, double_hit: 22, layered_bleed: 18, ramping_poison: 10, buff_steal: 8, decoy: 6, turn_delay: 12,
        mimic_form: 2 }

cleric:
  tags: [weak_to_fire]
  stats: { mhp: 420, mmp: 100, atk: 36, def: 10, mag: 48, res: 14, spd: 66 }
  effects: [ally_aura]
  skills: [hit, heal, revive, cleanse, shield, auto_revive, timed_haste, debuff_ward, spell_reflect, silence]
  ai:
    weighted:
      { hit: 24, heal: 14, revive: 20, cleanse: 6, shield: 8, auto_revive: 5, timed_haste: 10, debuff_ward: 8,
        spell_reflect: 6, silence: 8 }

golem:
  tags: [rock, weak_to_water, weak_to_ice]
  stats: { mhp: 560, mmp: 20, atk: 62, def: 16, mag: 10, res: 12, spd: 54 }
  effects: [break_gauge, counter_attack, { effect: thorns, stacks: 4 }]
  skills: [hit, cleave, sand_weather, stat_stages, knockback, petrify, reversed_order]
  ai:
    weighted: { hit: 34, cleave: 20, sand_weather: 12, stat_stages: 12, knockback: 10, petrify: 5, reversed_order: 5 }

witch:
  tags: [weak_to_fire]
  stats: { mhp: 360, mmp: 120, atk: 32, def: 6, mag: 60, res: 16, spd: 78 }
  effects: [weakness_extra_turn, { effect: debuff_ward, stacks: 2, until_removed: true }]
  skills: [hit, fire, ice, water, charm, confusion, heal_inversion, doom_count, spell_reflect]
  ai:
    weighted:
      { hit: 2, fire: 20, ice: 18, water: 16, charm: 8, confusion: 10, heal_inversion: 6, doom_count: 3,
        spell_reflect: 6 }

wolf:
  tags: [ground]
  stats: { mhp: 390, mmp: 40, atk: 48, def: 8, mag: 10, res: 6, spd: 94 }
  effects: [cover_ally, diminishing_control]
  skills: [hit, double_hit, layered_bleed, snapshot_dot, might, berserk, turn_delay]
  ai:
    weighted: { hit: 24, double_hit: 22, layered_bleed: 16, snapshot_dot: 12, might: 8, berserk: 6, turn_delay: 10 }

necromancer:
  tags: [weak_to_ice]
  stats: { mhp: 380, mmp: 80, atk: 38, def: 8, mag: 46, res: 12, spd: 68 }
  effects: [ally_aura, { effect: auto_revive, until_removed: true }, { effect: bound_summon, params: { slots: 5 } }]
  skills: [hit, raise_minions, draining_seed, carryover_refresh, ramping_poison, silence, heal]
  ai:
    weighted:
      { hit: 24, raise_minions: 16, draining_seed: 14, carryover_refresh: 16, ramping_poison: 8, silence: 8, heal: 8 }

minion:
  stats: { mhp: 20, atk: 5, spd: 50 }
  skills: [hit]
