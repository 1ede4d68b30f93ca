hit:
  tags: [physical]
  effects:
    - damage: { formula: "max(1, a.atk - b.def)", variance: 0.1 }

double_hit: { like: hit, hits: 2, costs: { mp: 3 } }

cleave: { like: hit, scope: all_foes, ranks: [1, 2], target_ranks: [1, 2] }

fire:
  tags: [spell]
  costs: { mp: 5 }
  effects:
    - damage: { formula: "max(1, a.mag - b.res)", variance: 0.1, element: fire }

ice:
  like: fire
  effects:
    - damage: { formula: "max(1, a.mag - b.res)", variance: 0.1, element: ice }
    - apply: chilled

water:
  like: fire
  effects:
    - damage: { formula: "max(1, a.mag - b.res)", variance: 0.1, element: water }
    - apply: wet

heal:
  tags: [spell]
  scope: one_ally
  costs: { mp: 5 }
  effects:
    - heal: { formula: a.mag }

revive:
  scope: one_fallen_ally
  costs: { mp: 30 }
  effects:
    - revive: { formula: b.mhp / 4 }

cleanse: { scope: one_ally, costs: { mp: 5 }, effects: [remove: { tag: debuff }] }
shield: { scope: one_ally, costs: { mp: 5 }, effects: [apply: { effect: shield, ticks: 8 }] }
might: { scope: one_ally, effects: [apply: might] }
omen: { tags: [spell], effects: [damage: { formula: 40 }] }
raise_minions: { scope: self, tags: [summoning], costs: { mp: 10 } }
daze: { effects: [apply: { effect: dazed, ticks: 4 }] }
rain_weather: { scope: self, effects: [apply: { effect: rain_weather, to: field }] }
