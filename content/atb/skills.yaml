attack:
  effects:
    - damage: { formula: "a.atk - b.def", variance: 0.1 }

quick_jab:
  description: A light blow, after which the gauge restarts at 30.
  readiness: 30
  effects:
    - damage: { formula: "(a.atk - b.def) * 0.7" }

quicken:
  scope: one_ally
  costs: { energy: 2 }
  effects: [apply: haste]

# One script at another strength.
overclock:
  scope: self
  costs: { energy: 3 }
  effects:
    - apply: { effect: haste, seconds: 6, params: { power: 50 } }

hinder:
  costs: { energy: 2 }
  effects: [apply: slow]

infest:
  costs: { energy: 1 }
  effects: [apply: bug]

plague:
  scope: all_foes
  costs: { energy: 4 }
  effects:
    - apply: { effect: bug, seconds: 8, params: { damage: 5 } }

antidote:
  scope: one_ally
  costs: { energy: 1 }
  effects: [remove: bug]

cleanse:
  scope: one_ally
  costs: { energy: 3 }
  effects: [remove: { tag: debuff }]

reboot:
  scope: anyone
  costs: { energy: 4 }
  effects: [remove: { all: true }]

ignite: { costs: { energy: 2 }, effects: [apply: burn] }
siphon: { costs: { energy: 2 }, effects: [apply: leech] }
patch_up: { scope: one_ally, costs: { energy: 2 }, effects: [apply: mending] }
harden: { scope: self, costs: { energy: 2 }, effects: [apply: shell] }
concentrate: { scope: self, readiness: 50, effects: [apply: focus] }
