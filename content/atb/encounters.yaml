clearing:
  name: The fight in the clearing
  teams:
    heroes: [bear, squirrel]
    monsters: [bugcat, wolf]
