id: stances
version: 1.0.0
description: Scripted state machines for a platform hero, a boss and a wind-up.
requires:
  standard: "*"
