strike:
  params: { power: 0 }
  effects: [damage: { formula: "blow(a, b, skill.power)", variance: 0.2 }]
flurry: { like: strike, hits: "1 + a.level", costs: { mp: a.level }, lost_target: redraw }
lunge: { like: strike, params: { power: 5 }, lost_target: position }
wager:
  options: "[1, 2, 3].filter(|stake| stake <= a.mp)"
  reaches: b.rank <= option
  effects:
    - damage: { formula: 5 * option }
    - lose: { formula: option, pool: mp, when: "hit.damage > 5" }
meteor:
  scope: all_foes
  costs: { mp: 5 }
  charge: { effect: casting, ticks: 2 }
  effects: [damage: { formula: 20 }]
trip:
  effects: [run: "b.interrupt();", apply: { effect: stun, chance: 30 }]
herb: { scope: one_ally, ends_turn: false, costs: { herb: 1 }, effects: [heal: { formula: 15 }] }
relieve: { scope: one_reserve, effects: [run: "a.swap_with(b);"] }
call:
  scope: self
  costs: { mp: 6 }
  effects: [run: 'a.summon("wisp", #{ name: "Will", stats: #{ level: a.level } });']
train: { scope: self, costs: { mp: 4 }, effects: [run: 'a.set_base("level", a.base("level") + 1);'] }
urge: { scope: other_ally, costs: { mp: 4 }, effects: [run: "b.act_next();"] }
stall: { scope: self, costs: { mp: 4 }, effects: [run: "end_round();"] }
flee: { scope: self, requires: a.hp < 5, effects: [run: 'end_battle_as("fled");'] }
