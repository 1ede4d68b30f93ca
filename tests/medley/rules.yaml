stats: [level, mhp, atk, def, spd, moves]
stat_rounding: { spd: none }
pools:
  hp: { max: mhp }
  mp: { max: 12 }
  herb: { holder: team, start: 2, max: 3 }
actions: a.moves
lost_target: first
outcomes: [fled]
team_size: 3
scheduler:
  rounds: { speed: spd, commands: round_start }
