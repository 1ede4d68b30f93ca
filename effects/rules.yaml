# These rules serve only this pack's own scenarios. A pack that requires `standard` brings its own.
stats: [mhp, atk, def, spd]
pools:
  hp: { max: mhp }
scheduler:
  ctr: { speed: spd, threshold: 1000, turn_cost: 500, move_cost: 300, action_cost: 200 }
