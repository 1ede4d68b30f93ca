stats: [mhp, strength, defence, speed]
pools:
  hp: { max: mhp }
  ap: { max: 3 }
# The host sends this with a command: 0 for a plain blow, up to 2 for perfect timing.
inputs: { grade: 0 }
# For mods and games to test.
tags: [ability]
scheduler:
  # With `commands: round_start` everyone chooses first, and a skill's priority comes before speed.
  rounds: { speed: speed, commands: each_turn }
