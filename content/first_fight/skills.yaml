# In a formula, `a` is the user and `b` is the target.
attack:
  effects:
    - damage: { formula: "a.atk * 2 - b.def", variance: 0.1 }

quicken:
  scope: other_ally
  costs: { mp: 2 }
  effects:
    - apply: haste

halt:
  costs: { mp: 3 }
  effects:
    - apply: { effect: stop, ticks: 15 }

sunder:
  costs: { mp: 1 }
  effects:
    - damage: { formula: "a.atk * 2 - b.def", variance: 0.1 }
    - apply: { effect: def_down, params: { rate: 0.5 } }

web:
  costs: { mp: 3 }
  effects:
    - apply: slow

bite:
  costs: { mp: 2 }
  effects:
    - damage: { formula: "a.atk * 2 - b.def", variance: 0.1 }
    - apply: poison
