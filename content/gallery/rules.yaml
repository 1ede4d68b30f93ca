stats: [mhp, mmp, atk, def, mag, res, spd]
pools:
  hp: { max: mhp }
  mp: { max: mmp }
tags: [ground, steel, silencing]
team_size: 8

# Durations are in ticks and turns, so the same content runs under `gallery_gauge` and `gallery_rounds`.
scheduler:
  ctr: { speed: spd, threshold: 100 }
