rivals:
  name: The rivals' match
  teams:
    player: [cindrake, { unit: reefback, reserve: true }, { unit: thistlepup, reserve: true }]
    rival: [slagmole, { unit: squallfin, reserve: true }, { unit: bogbloom, reserve: true }]

wild:
  name: A wild giant
  teams:
    player: [cindrake, { unit: reefback, reserve: true }, { unit: thistlepup, reserve: true }]
    wild: [{ unit: squallfin, name: Old Squallfin, stats: { mhp: 170, atk: 13 } }]
