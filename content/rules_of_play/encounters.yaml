outpost:
  teams:
    keepers: [sentry, sentry]
    raiders: [raider]
  field: [{ effect: bonus, params: { stat: atk, amount: 1 } }]
  team_effects:
    keepers: [{ effect: bonus, params: { stat: atk, amount: 10 } }]
  position_effects:
    - { team: keepers, rank: 2, effects: [{ effect: bonus, params: { stat: atk, amount: 100 } }] }
