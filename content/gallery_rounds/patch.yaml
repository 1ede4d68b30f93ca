replace:
  rules.scheduler: { rounds: { speed: spd, commands: round_start } }
