quake:
  scope: all_foes
  effects:
    - damage: { formula: "a.atk * 2 - b.def" }
