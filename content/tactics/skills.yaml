attack:
  effects:
    - damage: { formula: "a.atk - b.def / 3", variance: 0.1 }

quicken:
  scope: one_ally
  effects:
    - apply: { effect: haste, ticks: 15 }

hinder:
  effects:
    - apply: { effect: slow, ticks: 15 }

halt:
  effects:
    - apply: { effect: stop, ticks: 15 }
