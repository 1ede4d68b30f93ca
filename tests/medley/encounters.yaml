melee:
  teams:
    left: [duellist, { unit: mystic, name: Ada, stats: { level: 3 } }, { unit: mystic, reserve: true }, { unit: duellist, reserve: true }]
    right: [mystic, { unit: duellist, stats: { level: 2 }, effects: [haste] }, { unit: duellist, reserve: true }]
gauntlet: { sequence: [melee, melee], between: [regen], goes_on_after: [fled] }
