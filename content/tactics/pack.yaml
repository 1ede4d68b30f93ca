id: tactics
version: 1.0.0
description: Counter turn order, effects held by conditions, and a cursed sword.
requires:
  standard: "*"
