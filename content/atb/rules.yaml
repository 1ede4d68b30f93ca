stats: [mhp, atk, def, spd]
stat_rounding: { spd: none }
# The strongest slow still leaves a gauge moving.
stat_ranges:
  spd: { min: 1 }
pools:
  hp: { max: mhp }
  energy: { max: 6, start: 0 }
scheduler:
  gauge: { speed: spd, threshold: 100, choosing_time_scale: 0.05 }
