dummy:
  stats: { level: 1, mhp: "30 + 10 * a.level", atk: { by: level, values: { 1: 10, 5: 30 } }, spd: 20.5, moves: 1 }
  skills: [strike]
wisp: { like: dummy, vanishes: true, stats: { mhp: 5 } }
duellist:
  like: dummy
  stats: { spd: 31, moves: 2 }
  skills: [strike, lunge, wager, trip, herb, relieve, flee, { skill: flurry, when: "a.level >= 2" }, train]
  effects: [parry, relief]
mystic:
  like: dummy
  shows_intent: true
  skills: [strike, meteor, herb, relieve, call, urge, stall]
  effects: [relief, nerves]
