stats: [mhp, spd, max_energy, hand_size]
pools:
  hp: { max: mhp }
  energy: { max: max_energy }
scheduler:
  # Monsters choose as the round begins, so the player has their intents to plan against.
  rounds: { speed: spd, commands: round_start }
