crypt:
  name: The battle in the crypt
  teams:
    heroes: [knight, mage, cleric]
    monsters: [ice_golem, fire_bat, lich]
