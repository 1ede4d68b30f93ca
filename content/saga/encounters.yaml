# In each team the first two are the front row, and the others the back row.

causeway:
  name: The Causeway
  field: [rows]
  teams:
    heroes:
      - { unit: torva, stats: { level: 3 } }
      - { unit: kessit, stats: { level: 3 }, pools: { xp: 90 } }
      - { unit: ondrel, stats: { level: 3 } }
      - { unit: pim, stats: { level: 3 } }
    monsters: [reed_wolf, mire_rat, marsh_wisp]
  team_pools: { heroes: { potion: 2 } }

drowned_abbey:
  name: The Drowned Abbey
  sequence: [porch, nave, { one_of: [crypt, cloister] }, stair, belfry]
  between: [breather]
  goes_on_after: [fled]

# The party and the bag with which the dungeon starts, and with which each room is played alone.
room:
  abstract: true
  field: [rows]
  teams:
    heroes:
      - { unit: torva, stats: { level: 8 } }
      - { unit: kessit, stats: { level: 8 } }
      - { unit: ondrel, stats: { level: 8 } }
      - { unit: pim, stats: { level: 8 } }
  team_pools: { heroes: { potion: 3, ether: 1, salts: 1 } }

porch:
  like: room
  teams:
    monsters: [bog_toad, silt_crab, { unit: marsh_wisp, stats: { level: 7 } }]

nave:
  like: room
  teams:
    monsters: [drowned_sexton, { unit: mire_rat, stats: { level: 8 } }, belfry_bat, belfry_bat]

crypt:
  like: room
  teams:
    monsters: [drowned_sexton, drowned_sexton, pale_chorister]

cloister:
  like: room
  teams:
    monsters: [{ unit: reed_wolf, stats: { level: 9 } }, bog_toad, pale_chorister]

stair:
  like: room
  teams:
    monsters: [rust_sentry, silt_crab, belfry_bat]

belfry:
  like: room
  teams:
    monsters: [bell_tyrant]
