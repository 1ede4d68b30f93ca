knife:
  effects:
    - damage: { formula: "a.atk - b.def" }

swipe:
  effects:
    - damage: { formula: "a.atk - b.def", variance: 0.2 }

frenzy:
  hits: 3
  effects:
    - damage: { formula: "(a.atk - b.def) / 2" }

raise_club:
  scope: self
  effects: [apply: wind_up]

# Only the wind-up uses this.
slam:
  scope: all_foes
  effects:
    - damage: { formula: "a.atk * 3 - b.def" }
