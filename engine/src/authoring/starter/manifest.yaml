id: $ID
version: 0.1.0
requires:
  # The built-in effects: poison, haste, slow, sleep, stun and more.
  standard: "*"
