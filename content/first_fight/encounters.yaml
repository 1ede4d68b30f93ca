bridge:
  name: The fight at the bridge
  teams:
    heroes: [knight, mage]
    monsters: [ogre, spider]
