# Blows

attack:
  accuracy: 95 - b.evasion
  critical: a.luck
  effects:
    - damage: { formula: "a.atk * 4 - b.def * 2", variance: 0.2 }
  user_effects:
    - gain: { pool: tp, formula: 20 }

double_slash:
  costs: { tp: 40 }
  hits: 2
  critical: a.luck
  effects:
    - damage: { formula: "a.atk * 4 - b.def * 2", variance: 0.2 }

blood_blade:
  description: Paid for in blood as well as technique.
  costs: { hp: 30, tp: 20 }
  effects:
    - damage: { formula: "a.atk * 7 - b.def * 2", variance: 0.2 }

shield_bash:
  costs: { tp: 20 }
  effects:
    - damage: { formula: "a.atk * 3 - b.def * 2" }
    - apply: { effect: stun, chance: 50 }

armour_break:
  costs: { tp: 20 }
  effects:
    - damage: { formula: "a.atk * 3 - b.def * 2" }
    - apply: def_down

venom_fang:
  accuracy: 95 - b.evasion
  effects:
    - damage: { formula: "a.atk * 3 - b.def * 2", variance: 0.2 }
    - apply: { effect: poison, chance: 60 }

defend: { scope: self, effects: [apply: guard] }

# Black magic

fire:
  tags: [spell]
  costs: { mp: 4 }
  effects:
    - damage: { formula: "a.mag * 4 - b.def", element: fire, variance: 0.1 }

blizzard:
  tags: [spell]
  scope: all_foes
  costs: { mp: 9 }
  effects:
    - damage: { formula: "a.mag * 3 - b.def", element: ice, variance: 0.1 }

thunderstorm:
  tags: [spell]
  scope: random_foe
  hits: 3
  costs: { mp: 10 }
  effects:
    - damage: { formula: "a.mag * 2 - b.def", element: lightning, variance: 0.1 }

tempest:
  tags: [spell]
  scope: everyone
  costs: { mp: 12 }
  effects:
    - damage: { formula: "a.mag * 3 - b.def", element: wind }

drain:
  tags: [spell]
  costs: { mp: 5 }
  effects:
    - damage: { formula: "a.mag * 3 - b.def", drain: 0.5 }

lullaby: { tags: [spell], scope: all_foes, costs: { mp: 8 }, effects: [apply: { effect: sleep, chance: 40 }] }
halt: { tags: [spell], costs: { mp: 8 }, effects: [apply: { effect: stop, ticks: 25, chance: 75 }] }
soak: { tags: [spell], costs: { mp: 3 }, effects: [apply: soaked] }

# White magic

smite:
  tags: [spell]
  costs: { mp: 4 }
  effects:
    - damage: { formula: "a.mag * 3 - b.def", element: holy, variance: 0.1 }

heal: { tags: [spell], scope: one_ally, costs: { mp: 5 }, effects: [heal: { formula: "a.mag * 6" }] }
heal_all: { tags: [spell], scope: all_allies, costs: { mp: 12 }, effects: [heal: { formula: "a.mag * 4" }] }
fairy_dust: { tags: [spell], scope: random_ally, hits: 2, costs: { mp: 4 }, effects: [heal: { formula: "a.mag * 3" }] }
revive: { tags: [spell], scope: one_fallen_ally, costs: { mp: 15 }, effects: [revive: { formula: "b.mhp / 4" }] }
miracle: { tags: [spell], scope: all_fallen_allies, costs: { mp: 30, tp: 50 }, effects: [revive: { formula: b.mhp }] }
antidote: { scope: one_ally, costs: { mp: 2 }, effects: [remove: poison] }
purify: { tags: [spell], scope: one_ally, costs: { mp: 6 }, effects: [remove: { tag: debuff }] }
bravery: { tags: [spell], scope: other_ally, costs: { mp: 4 }, effects: [apply: atk_up] }
quicken: { tags: [spell], scope: one_ally, costs: { mp: 6 }, effects: [apply: haste] }
renew: { tags: [spell], scope: one_ally, costs: { mp: 5 }, effects: [apply: regen] }
fire_ward: { tags: [spell], scope: all_allies, costs: { mp: 6 }, effects: [apply: { effect: ward, params: { element: fire } }] }
