melee:
  teams:
    heroes: [knight, rogue, mage, cleric]
    monsters: [golem, wolf, witch, necromancer]
  field: [wet_chill_freeze]
