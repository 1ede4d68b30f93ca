demo:
  name: The turn order demo
  teams:
    heroes: [rogue, warrior, wizard]
  field: [demo]

ambush:
  teams:
    heroes: [knight, time_mage]
    raiders: [bandit, brute]
