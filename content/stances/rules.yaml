stats: [mhp, atk, def, spd]
pools:
  hp: { max: mhp }
# The controller, which the host holds with `set_input`. `direction` is -1, 0 or 1.
inputs: { direction: 0, jump: false, attack: false }
scheduler:
  gauge: { speed: spd }
