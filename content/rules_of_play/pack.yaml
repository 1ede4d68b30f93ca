id: rules_of_play
version: 1.0.0
description: The engine's own rules as scenarios, with the small scripts that they need.
requires:
  gallery: "*"
