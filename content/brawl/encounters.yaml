street:
  name: The street fight
  teams:
    heroes: [boxer, dancer]
    monsters: [wolf, wolf, frog]
