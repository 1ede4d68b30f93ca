kiln:
  name: The kiln
  teams:
    heroes: [wanderer]
    monsters: [kiln_golem]

cellar:
  name: The cellar
  teams:
    heroes: [wanderer]
    monsters: [cellar_rat, cellar_rat, cellar_rat]
