attack:
  description: Strength minus defence, and half as much again for each grade of timing.
  effects:
    - damage: { formula: '(a.strength - b.defence) * (1 + clamp(a.input("grade"), 0, 2) / 2)' }

defend:
  description: Halves damage until the next turn, and restores 1 AP.
  scope: self
  priority: 2
  effects:
    - apply: guard
    - gain: { pool: ap, formula: 1 }

run:
  description: An even chance to get the party away, and 5% more for each point of speed over the fastest foe.
  scope: self
  priority: 1
  effects:
    - run: |
        if chance("escape", 50 + 5 * (a.speed - highest(a.foes, "speed").speed)) {
            for ally in a.allies { ally.dismiss(); }
            end_battle();
        }

observe:
  description: Does nothing.
  scope: self

# Abilities

haymaker:
  description: Twice the strength, but last in the round.
  tags: [ability]
  costs: { ap: 2 }
  priority: -1
  effects:
    - damage: { formula: "a.strength * 2 - b.defence" }

leg_sweep:
  description: A weak blow that stuns.
  tags: [ability]
  costs: { ap: 2 }
  effects:
    - damage: { formula: "a.strength / 2 - b.defence" }
    - apply: stun

pounce:
  description: Strikes before ordinary actions.
  tags: [ability]
  costs: { ap: 1 }
  priority: 1
  effects:
    - damage: { formula: "a.strength + 2 - b.defence" }

sticky_tongue:
  description: Slows a foe for this round and the next two.
  tags: [ability]
  costs: { ap: 1 }
  effects:
    - apply: { effect: slow, rounds: 3 }
