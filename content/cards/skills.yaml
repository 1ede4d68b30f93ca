# A card is a free action that costs energy. The turn ends when the player waits.
card:
  abstract: true
  tags: [card]
  ends_turn: false
  costs: { energy: 1 }

cut:
  like: card
  description: Deals {damage} damage.
  params: { damage: 6 }
  effects: [damage: { formula: skill.damage }]

brace:
  like: card
  description: Gives {block} block.
  scope: self
  params: { block: 5 }
  # It ends with the round, so that it is gone when the next round's first card is chosen.
  effects: [apply: { effect: block, stacks: skill.block, rounds: 1 }]

crack_open:
  like: card
  description: Deals {damage} damage, and exposes the target for two of its turns.
  costs: { energy: 2 }
  params: { damage: 8 }
  effects:
    - damage: { formula: skill.damage }
    - apply: { effect: exposed, turns: 2 }

wide_arc:
  like: card
  description: Deals {damage} damage to every foe.
  scope: all_foes
  params: { damage: 5 }
  effects: [damage: { formula: skill.damage }]

shield_rush:
  like: card
  description: Deals damage equal to your block.
  effects: [damage: { formula: block_of(a) }]

whetstone:
  like: card
  description: Gives {fury} fury. It can be played once in a battle.
  tags: [card, single_use]
  scope: self
  params: { fury: 2 }
  effects: [apply: { effect: fury, stacks: skill.fury }]

quick_study:
  like: card
  description: Draws {cards} cards. It can be played once in a battle.
  tags: [card, single_use]
  scope: self
  costs: { energy: 0 }
  params: { cards: 2 }
  effects: [run: 'draw(a, skill.cards);']

salvage:
  like: card
  description: Takes a card of your choice back from the discard pile. It can be played once in a battle.
  tags: [card, single_use]
  scope: self
  costs: { energy: 0 }
  options: 'distinct(a.effect("deck").discard)'
  effects:
    - run: |
        let deck = a.effect("deck");
        deck.hand.push(deck.discard.remove(deck.discard.index_of(option)));

# Monsters' moves. A host previews a monster's intent to show its damage.
attack:
  abstract: true
  description: Deals {hits} x {damage} damage.
  tags: [attack]
  params: { damage: 0, hits: 1 }
  hits: skill.hits
  effects: [damage: { formula: skill.damage }]

gnaw: { like: attack, params: { damage: 6 } }
thrash: { like: attack, params: { damage: 4, hits: 3 } }
crush: { like: attack, params: { damage: 16 } }

hunker:
  description: Gains 8 block.
  scope: self
  effects: [apply: { effect: block, stacks: 8 }]

stoke:
  description: Gains 2 fury.
  scope: self
  effects: [apply: { effect: fury, stacks: 2 }]
