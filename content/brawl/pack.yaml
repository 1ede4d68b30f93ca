id: brawl
version: 1.0.0
description: Rounds by speed, with attack, defend, run and abilities.
requires:
  standard: "*"
