stats: [mhp, mmp, atk, def, mag, spd, evasion, luck]
pools:
  hp: { max: mhp }
  mp: { max: mmp }
  tp: { max: 100, start: 0 }
slots: [weapon, accessory]
rounding: down
critical_multiplier: 2
# For mods and games to test.
tags: [spell]
scheduler:
  ctr: { speed: spd }
