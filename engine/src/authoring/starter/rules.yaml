# Every unit has these. A formula reads one as `a.atk`, and a script changes it with `modify_atk`.
stats: [mhp, atk, def, spd]

# What is spent and refilled. A unit falls when its hp reaches 0.
pools:
  hp: { max: mhp }

scheduler:
  $SCHEDULER
