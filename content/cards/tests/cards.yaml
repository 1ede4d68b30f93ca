# With neutral luck, each card is drawn from the top of the list.
- name: A round deals a hand, and only its cards can be played
  units: &table
    hero:
      team: heroes
      like: wanderer
      stats: { hand_size: 3 }
      effects:
        - energy_refill
        - { effect: deck, params: { cards: [cut, brace, crack_open, shield_rush, wide_arc] } }
    rat: { team: monsters, like: cellar_rat, stats: { mhp: 40 }, skills: [gnaw], ai: { weighted: { gnaw: 1 } } }
  steps:
    - turn: hero
    - expect: { hero.usable: [cut, brace, crack_open], hero.effects.deck.pile: [shield_rush, wide_arc] }

- name: Cards cost energy and go to the discard pile, and the turn goes on
  units: *table
  steps:
    - turn: hero
    - use: { user: hero, skill: cut }
    - use: { user: hero, skill: brace }
    - expect: { actor: hero, rat.hp: 34, hero.energy: 1, hero.usable: [], hero.effects.deck.discard: [cut, brace] }
    - rounds: 1
    - turn: hero
    - expect: { hero.energy: 3 }

- name: The hand is discarded, and the discard pile is reshuffled when the draw pile runs out
  units: *table
  steps:
    - turn: hero
    - end_turn: {}
    - expect: { hero.effects.deck.hand: [], hero.effects.deck.discard: [cut, brace, crack_open] }
    - force: { draw: [shield_rush, wide_arc, brace] }
    - rounds: 1
    - turn: hero
    - expect:
        hero.effects.deck.hand: [shield_rush, wide_arc, brace]
        hero.effects.deck.pile: [cut, crack_open]
        hero.effects.deck.discard: []
    - expect_events: [{ type: cue, name: reshuffle, count: 1 }]

- name: Block absorbs damage until it is used up, and Shield Rush deals as much
  units: *table
  steps:
    - force: { draw: [brace, shield_rush, cut] }
    - turn: hero
    - use: { user: hero, skill: brace }
    - use: { user: hero, skill: shield_rush }
    - act: rat
    - expect: { rat.hp: 35, hero.hp: 49, hero.effects.block: 0 }

- name: The player's block fades with the round, and a monster's lasts until its next turn
  units: *table
  steps:
    - turn: hero
    - use: { user: hero, skill: brace }
    - turn: rat
    - use: { user: rat, skill: hunker }
    - rounds: 1
    - expect: { hero.effects.block: 0 }
    - turn: hero
    - use: { user: hero, skill: wide_arc }
    - expect: { rat.hp: 40, rat.effects.block.stacks: 3 }
    - turn: rat
    - expect: { rat.effects.block: 0 }

- name: Fury adds to a hit before Exposed multiplies it
  units: *table
  steps:
    - apply: { effect: fury, target: hero, stacks: 2 }
    - turn: hero
    - use: { user: hero, skill: crack_open }
    - use: { user: hero, skill: cut }
    # 8 + 2, then (6 + 2) x 1.5
    - expect_events: [{ type: damage, amount: 10 }, { type: damage, amount: 12 }]

- name: Quick Study draws, Salvage takes a card back, and single-use cards leave the deck
  encounter: kiln
  steps:
    - force: { draw: [quick_study, salvage, whetstone, cut, cut, wide_arc, shield_rush] }
    - turn: wanderer
    - use: { user: wanderer, skill: quick_study }
    - use: { user: wanderer, skill: whetstone }
    - use: { user: wanderer, skill: cut }
    - use: { user: wanderer, skill: cut }
    - expect: { wanderer.menu.salvage.options: [cut] }
    - use: { user: wanderer, skill: salvage, option: cut }
    - expect:
        wanderer.effects.deck.hand: [wide_arc, shield_rush, cut]
        wanderer.effects.deck.discard: [cut]
        wanderer.effects.fury.stacks: 2

- name: A monster has its intent before the player chooses, and keeps to it
  encounter: kiln
  seed: 1
  host_teams: [heroes]
  steps:
    - expect: { turn: 0, kiln_golem.command: stoke }
    - command: { unit: wanderer }
    - expect: { round: 2, kiln_golem.effects.fury.stacks: 2 }

- name: The AI blocks only as far as the intents call for
  units:
    hero:
      team: heroes
      like: wanderer
      effects: [{ effect: deck, params: { cards: [brace, brace, brace, cut] } }]
    rat: { team: monsters, like: cellar_rat, skills: [gnaw], ai: { weighted: { gnaw: 1 } } }
  steps:
    - play: 2
    - expect: { hero.hp: 50, rat.hp: 18 }
    - expect_events: [{ type: action, skill: brace, count: 2 }]

- name: The kiln is an even fight
  encounter: kiln
  steps:
    - simulate: { battles: 100, expect: { win_percent.heroes: [35, 65] } }
