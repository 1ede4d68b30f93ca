# `turnwright run` plays the first encounter, unless `--encounter` names another.
duel:
  teams:
    heroes: [hero]
    monsters: [slime]
