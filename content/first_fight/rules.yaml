stats: [mhp, mmp, atk, def, spd]
pools:
  hp: { max: mhp }
  mp: { max: mmp }
scheduler:
  # Each tick a unit's counter gains its speed; at the threshold it acts.
  ctr: { speed: spd, threshold: 100, ties: random }
