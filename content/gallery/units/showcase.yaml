# The units of the showcase encounters. Each performer knows a basic attack and one effect's skill.
performer:
  tags: [weak_to_fire]
  stats: { mhp: 160, mmp: 60, atk: 24, def: 4, mag: 26, res: 4, spd: 60 }

partner: { like: performer, skills: [hit, heal], stats: { mhp: 120, spd: 50 }, ai: { weighted: { hit: 3, heal: 1 } } }
brute: { like: performer, skills: [hit, cleave, might, daze], ai: { weighted: { hit: 5, cleave: 2, might: 1, daze: 1 } } }
caster: { like: performer, skills: [hit, fire, heal, shield], ai: { weighted: { hit: 1, fire: 5, heal: 2, shield: 1 } } }

ramping_poison_user: { like: performer, name: Performer, skills: [hit, ramping_poison] }
draining_seed_user: { like: performer, name: Performer, skills: [hit, draining_seed] }
layered_bleed_user: { like: performer, name: Performer, skills: [hit, layered_bleed] }
snapshot_dot_user: { like: performer, name: Performer, skills: [hit, snapshot_dot] }
carryover_refresh_user: { like: performer, name: Performer, skills: [hit, carryover_refresh] }
diminishing_control_user: { like: performer, name: Performer, skills: [hit, diminishing_control] }
doom_count_user: { like: performer, name: Performer, skills: [hit, doom_count] }
decoy_user: { like: performer, name: Performer, skills: [hit, decoy] }
mana_shield_user: { like: performer, name: Performer, skills: [hit, mana_shield] }
damage_share_user: { like: performer, name: Performer, skills: [hit, damage_share] }
heal_inversion_user: { like: performer, name: Performer, skills: [hit, heal_inversion] }
oiled_user: { like: performer, name: Performer, skills: [hit, oiled, fire] }
thorns_user: { like: performer, name: Performer, skills: [hit, thorns] }
cover_ally_user: { like: performer, name: Performer, skills: [hit, cover_ally] }
spell_reflect_user: { like: performer, name: Performer, skills: [hit, spell_reflect] }
charm_user: { like: performer, name: Performer, skills: [hit, charm] }
confusion_user: { like: performer, name: Performer, skills: [hit, confusion] }
berserk_user: { like: performer, name: Performer, skills: [hit, berserk] }
silence_user: { like: performer, name: Performer, skills: [hit, silence] }
counter_attack_user: { like: performer, name: Performer, skills: [hit, counter_attack] }
auto_revive_user: { like: performer, name: Performer, skills: [hit, auto_revive] }
echo_cast_user: { like: performer, name: Performer, skills: [hit, echo_cast, fire] }
timed_haste_user: { like: performer, name: Performer, skills: [hit, timed_haste] }
time_stop_user: { like: performer, name: Performer, skills: [hit, time_stop] }
weakness_extra_turn_user: { like: performer, name: Performer, skills: [hit, weakness_extra_turn, fire] }
reversed_order_user: { like: performer, name: Performer, skills: [hit, reversed_order] }
break_gauge_user: { like: performer, name: Performer, skills: [hit, break_gauge] }
debuff_ward_user: { like: performer, name: Performer, skills: [hit, debuff_ward] }
wet_chill_freeze_user: { like: performer, name: Performer, skills: [hit, wet_chill_freeze, ice, water] }
buff_steal_user: { like: performer, name: Performer, skills: [hit, buff_steal] }
ally_aura_user: { like: performer, name: Performer, skills: [hit, ally_aura] }
sand_weather_user: { like: performer, name: Performer, skills: [hit, sand_weather] }
delayed_strike_user: { like: performer, name: Performer, skills: [hit, delayed_strike] }
bound_summon_user: { like: performer, name: Performer, skills: [hit, bound_summon] }
mimic_form_user: { like: performer, name: Performer, skills: [hit, mimic_form] }
max_hp_surge_user: { like: performer, name: Performer, skills: [hit, max_hp_surge] }
stat_stages_user: { like: performer, name: Performer, skills: [hit, stat_stages] }
petrify_user: { like: performer, name: Performer, skills: [hit, petrify] }
knockback_user: { like: performer, name: Performer, skills: [hit, knockback] }
turn_delay_user: { like: performer, name: Performer, skills: [hit, turn_delay] }
