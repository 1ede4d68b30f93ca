id: first_fight
version: 1.0.0
description: A short fight with haste, slow, stop, poison and defence down.
requires:
  standard: "*"
