id: hard_mode
version: 1.0.0
description: An example mod. The skirmish with a tougher golem, deadlier poison and no way to stop time.
requires:
  skirmish: ^1
