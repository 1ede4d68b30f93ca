# The unit of the worked examples.
dummy:
  stats: { mhp: 100, spd: 10 }
