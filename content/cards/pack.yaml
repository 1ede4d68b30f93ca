id: cards
version: 1.0.0
description: A card battler with energy, a deck, block and monsters that show their intents.
requires:
  standard: "*"
