id: tamers
version: 1.0.0
description: A monster battler with a bench, switching, entry hazards, PP and dual types.
requires:
  standard: "*"
