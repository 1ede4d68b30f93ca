# The last three are what a monster is worth: see effects/growth.rhai and effects/bounty.rhai.
stats: [level, mhp, mmp, atk, def, mag, res, spd, xp_reward, gold_reward, drop_chance]

pools:
  hp: { max: mhp }
  mp: { max: mmp, name: MP }
  # Progress towards the next level: see effects/growth.rhai.
  xp: { name: XP }
  # The bag. Every team has one; an encounter's `team_pools` fills it.
  gold: { holder: team }
  potion: { holder: team, start: 0, max: 9 }
  ether: { holder: team, start: 0, max: 9 }
  salts: { holder: team, start: 0, max: 9 }

scheduler:
  rounds: { speed: spd, ties: random }

team_size: 4
outcomes: [fled]

measures:
  survivors: { formula: "1", when: a.alive, team: sum }
  mp_left: { formula: a.mp / a.mmp, when: a.mmp > 0 }
