# Templates. Most skills give only a power, a cost and a description.

melee:
  abstract: true
  tags: [melee]
  params: { power: 100 }
  accuracy: 95
  critical: 5
  effects:
    - damage: { formula: "physical(a, b, skill.power)", variance: 0.1 }

spell:
  abstract: true
  params: { power: 100 }
  effects:
    - damage: { formula: "magical(a, b, skill.power)", variance: 0.1, element: fire }

cure:
  abstract: true
  scope: one_ally
  params: { power: 100 }
  effects:
    - heal: { formula: "a.mag * skill.power / 100" }

# Every hero's commands

attack:
  like: melee
  description: A melee blow of power {power}.

defend:
  description: Halves the damage taken until the user's next turn.
  scope: self
  effects: [apply: guard]

flee:
  description: A {odds}% chance to leave the fight, with no spoils. A boss prevents it.
  scope: self
  params: { odds: 60 }
  requires: "!facing_boss(a)"
  effects:
    - run: 'if chance("escape", skill.odds) { end_battle_as("fled"); }'

# The bag: an item is a skill that costs one of the team's pools.

potion:
  description: Restores {amount} HP.
  scope: one_ally
  params: { amount: 100 }
  costs: { potion: 1 }
  effects: [heal: { formula: skill.amount }]

ether:
  description: Restores {amount} MP.
  scope: one_ally
  params: { amount: 20 }
  costs: { ether: 1 }
  effects: [gain: { pool: mp, formula: skill.amount }]

salts:
  name: Waking Salts
  description: Revives an ally with {percent}% HP.
  scope: one_fallen_ally
  params: { percent: 40 }
  costs: { salts: 1 }
  effects: [revive: { formula: "b.mhp * skill.percent / 100" }]

# Torva

shield_bash:
  like: melee
  description: A blow of power {power} that counts {stagger} times over against a wind-up.
  params: { power: 120, stagger: 3 }
  costs: { mp: 6 }

rally:
  description: Raises every ally's attack.
  scope: all_allies
  costs: { mp: 8 }
  effects: [apply: atk_up]

# Kessit

twin_cut:
  like: melee
  description: Two blows of power {power}.
  params: { power: 80 }
  costs: { mp: 4 }
  hits: 2

knife_fan:
  like: melee
  description: Knives of power {power}, thrown at every foe in either row.
  tags: []
  scope: all_foes
  params: { power: 90 }
  costs: { mp: 8 }

# Ondrel

cinder:
  like: spell
  description: Fire of power {power}.
  params: { power: 130 }
  costs: { mp: 3 }

rime:
  like: cinder
  description: Frost of power {power}.
  effects:
    - damage: { formula: "magical(a, b, skill.power)", variance: 0.1, element: frost }

wildfire:
  like: spell
  description: Fire of power {power} on every foe.
  scope: all_foes
  costs: { mp: 9 }

sunfall:
  like: wildfire
  params: { power: 200 }
  costs: { mp: 20 }

# Pim

mend:
  like: cure
  description: Heals an ally by {power}% of the user's magic.
  params: { power: 300 }
  costs: { mp: 4 }

glimmer:
  like: spell
  description: Light of power {power}, which the undead fear.
  costs: { mp: 3 }
  effects:
    - damage: { formula: "magical(a, b, skill.power)", variance: 0.1, element: light }

soft_rain:
  like: cure
  description: Heals every ally by {power}% of the user's magic.
  scope: all_allies
  params: { power: 200 }
  costs: { mp: 10 }

recall:
  like: salts
  params: { percent: 60 }
  costs: { salts: 0, mp: 16 }

# Monsters

bite: { like: attack }

venom:
  like: melee
  description: A blow of power {power}, with a {odds}% chance to poison.
  params: { power: 80, odds: 50 }
  effects:
    - damage: { formula: "physical(a, b, skill.power)", variance: 0.1 }
    - apply: { effect: poison, chance: skill.odds, params: { percent: 6 } }

leech:
  like: melee
  description: A blow of power {power} that heals the user by half of its damage.
  effects:
    - damage: { formula: "physical(a, b, skill.power)", variance: 0.1, drain: 0.5 }

crush:
  like: attack
  params: { power: 150 }
  accuracy: 80

ghost_flame:
  like: spell
  description: Fire of power {power}.

dirge:
  like: rime
  description: Frost of power {power} on every foe.
  scope: all_foes
  params: { power: 50 }
  costs: { mp: 0 }

great_toll:
  description: After a wind-up, a peal of power {power} strikes every foe in either row.
  scope: all_foes
  params: { power: 200 }
  charge: winding_up
  effects:
    - damage: { formula: "physical(a, b, skill.power)", variance: 0.1 }
