showdown:
  name: The showdown
  teams:
    heroes: [demo_hero]
    monsters: [zombie_king]

# For a host to drive with `set_input`.
practice:
  teams:
    heroes: [hero]
    monsters: [dummy]
