switch:
  description: Trades places with a creature on the bench, before any move.
  scope: one_reserve
  priority: 2
  effects: [run: 'a.swap_with(b);']

last_gasp:
  description: A weak blow that hurts its user, for when no move has PP left.
  requires: '!a.skills.some(|id| skill_has_tag(id, "move") && a.can_use(id))'
  effects: [damage: { formula: "blow(a, b, 12)" }]
  user_effects: [lose: { formula: "a.mhp / 4" }]

move:
  abstract: true
  tags: [move]

ember_spit:
  like: move
  params: { power: 22 }
  script: { effect: pp, params: { uses: 5 } }
  accuracy: 95
  effects: [damage: { formula: "blow(a, b, skill.power)", element: flame, variance: 0.15 }]

undertow:
  like: move
  params: { power: 22 }
  script: { effect: pp, params: { uses: 5 } }
  accuracy: 95
  effects: [damage: { formula: "blow(a, b, skill.power)", element: tide, variance: 0.15 }]

sap_lash:
  like: move
  description: Heals its user by a quarter of the damage.
  params: { power: 18 }
  script: { effect: pp, params: { uses: 5 } }
  effects: [damage: { formula: "blow(a, b, skill.power)", element: leaf, variance: 0.15, drain: 0.25 }]

boulder_toss:
  like: move
  params: { power: 26 }
  script: { effect: pp, params: { uses: 3 } }
  accuracy: 80
  effects: [damage: { formula: "blow(a, b, skill.power)", element: stone, variance: 0.15 }]

wind_dart:
  like: move
  description: Goes before other moves.
  params: { power: 16 }
  script: { effect: pp, params: { uses: 8 } }
  priority: 1
  effects: [damage: { formula: "blow(a, b, skill.power)", element: gale, variance: 0.15 }]

strew_shards:
  like: move
  description: Leaves shards that hurt each foe that comes in.
  script: { effect: pp, params: { uses: 2 } }
  reaches: '!b.team.has("shards") && !b.team.reserves.is_empty()'
  effects: [apply: { effect: shards, to: team }]
