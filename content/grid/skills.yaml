walk:
  description: Walk up to your stride, around walls and foes.
  tags: [move]
  moves: true
  scope: self
  options: walkable(a)
  effects:
    - run: 'let footing = a.effect("footing"); footing.tile = option;'

weapon:
  abstract: true
  description: "A blow of power {power}, at a range of {near} to {far}."
  tags: [weapon]
  reaches: "in_range(tile_of(a), b, skill.near, skill.far)"
  effects:
    - damage: { formula: "skill.power + a.atk - b.def", variance: 0.15 }

cut: { like: weapon, params: { power: 8, near: 1, far: 1 } }
arrow: { like: weapon, params: { power: 4, near: 2, far: 4 } }
pebble: { like: weapon, params: { power: 0, near: 1, far: 3 } }

cinderfall:
  description: "After {delay} ticks, burns friend and foe within {radius} of a tile up to {far} away."
  params: { power: 16, far: 4, radius: 1, delay: 6 }
  costs: { mp: 4 }
  scope: everyone
  options: "tiles_around(tile_of(a), skill.far)"
  reaches: "in_range(option, b, 0, skill.radius)"
  charge: { effect: chanting, ticks: skill.delay }
  effects:
    - damage: { formula: "skill.power + a.atk" }

poultice:
  description: "Restores {power} HP to an ally up to {far} away."
  params: { power: 18, far: 2 }
  costs: { mp: 4 }
  scope: one_ally
  reaches: "in_range(tile_of(a), b, 0, skill.far)"
  effects:
    - heal: { formula: skill.power }
