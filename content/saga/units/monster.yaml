# What a row of bestiary.csv has where its cell is empty. An encounter can give any monster another level.
monster:
  abstract: true
  stats:
    level: 1
    mhp: "20 + 15 * a.level"
    atk: "10 + 3.5 * a.level"
    def: "8 + 2 * a.level"
    mag: "10 + 3.5 * a.level"
    res: "8 + 2 * a.level"
    spd: "8 + a.level"
    xp_reward: "8 * a.level"
    gold_reward: "5 * a.level"
    drop_chance: 10
  effects: [bounty]
