stats: [mhp, atk, def, spd]
pools:
  hp: { max: mhp }
team_size: 1
# A move aimed at a creature that switches out hits the one that came in.
lost_target: position
scheduler:
  rounds: { speed: spd, commands: round_start, ties: random }
