id: grid
version: 1.0.0
description: Tactics on a 7 by 7 board, with movement, range, facing and a spell that can be walked out of.
requires:
  standard: "*"
