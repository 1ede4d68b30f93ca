# In a formula, `a` is the user and `b` is the target.
attack:
  scope: one_foe
  effects:
    - damage: { formula: "a.atk * 2 - b.def", variance: 0.1 }

ignite:
  scope: one_foe
  effects:
    - damage: { formula: "a.atk", element: fire }
    # effects/burn.rhai
    - apply: burn
