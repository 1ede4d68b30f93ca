# One skill for each effect of the gallery. Units here take a turn every tick or two, so long effects are cut short.

# On a foe.
ramping_poison: { effects: [apply: { effect: ramping_poison, ticks: 3 }] }
draining_seed: { effects: [apply: { effect: draining_seed, ticks: 3 }] }
layered_bleed: { tags: [physical], effects: [apply: { effect: layered_bleed, params: { amount: 12 } }] }
snapshot_dot: { effects: [apply: snapshot_dot] }
carryover_refresh: { effects: [apply: carryover_refresh] }
doom_count: { tags: [spell], costs: { mp: 20 }, effects: [apply: { effect: doom_count, chance: 30 }] }
heal_inversion: { effects: [apply: { effect: heal_inversion, turns: 4 }] }
oiled: { effects: [apply: oiled] }
charm: { tags: [spell], costs: { mp: 5 }, effects: [apply: { effect: charm, ticks: 4 }] }
confusion: { effects: [apply: confusion] }
berserk: { effects: [apply: { effect: berserk, turns: 3 }] }
silence: { effects: [apply: silence] }
time_stop: { tags: [spell], costs: { mp: 5 }, effects: [apply: { effect: time_stop, ticks: 3 }] }
buff_steal: { tags: [spell], effects: [apply: buff_steal] }
petrify: { tags: [spell], costs: { mp: 20 }, effects: [apply: { effect: petrify, ticks: 3, chance: 30 }] }
knockback: { tags: [physical], effects: [damage: { formula: a.atk / 2 }, apply: knockback] }
turn_delay: { tags: [physical], effects: [damage: { formula: a.atk / 2 }, apply: turn_delay] }
delayed_strike: { effects: [apply: { effect: delayed_strike, to: position }] }
mimic_form: { effects: [run: 'a.apply("mimic_form", #{ params: #{ model: b } });'] }

# On an ally.
diminishing_control: { scope: one_ally, effects: [apply: { effect: diminishing_control, ticks: 30 }] }
mana_shield: { scope: one_ally, effects: [apply: { effect: mana_shield, turns: 3 }] }
thorns: { scope: one_ally, effects: [apply: { effect: thorns, stacks: 3 }] }
spell_reflect: { scope: one_ally, effects: [apply: { effect: spell_reflect, turns: 4 }] }
auto_revive: { scope: one_ally, costs: { mp: 30 }, effects: [apply: auto_revive] }
timed_haste: { scope: one_ally, effects: [apply: { effect: timed_haste, ticks: 8 }] }
debuff_ward: { scope: one_ally, effects: [apply: { effect: debuff_ward, stacks: 2 }] }
stat_stages: { scope: one_ally, effects: [apply: stat_stages] }

# On the user.
decoy: { scope: self, requires: 'a.hp > a.mhp / 4 && !a.has("decoy")', effects: [apply: decoy] }
damage_share: { scope: self, effects: [apply: { effect: damage_share, turns: 3 }] }
cover_ally: { scope: self, effects: [apply: cover_ally] }
counter_attack: { scope: self, effects: [apply: counter_attack] }
echo_cast: { scope: self, effects: [apply: { effect: echo_cast, turns: 3 }] }
weakness_extra_turn: { scope: self, effects: [apply: weakness_extra_turn] }
break_gauge: { scope: self, effects: [apply: break_gauge] }
ally_aura: { scope: self, effects: [apply: ally_aura] }
max_hp_surge: { scope: self, effects: [apply: { effect: max_hp_surge, ticks: 6 }] }
bound_summon: { scope: self, tags: [summoning], effects: [apply: bound_summon] }

# On the field.
reversed_order: { scope: self, effects: [apply: { effect: reversed_order, to: field }] }
sand_weather: { scope: self, effects: [apply: { effect: sand_weather, to: field }] }
wet_chill_freeze: { scope: self, effects: [apply: { effect: wet_chill_freeze, to: field }] }
