stats: [mhp, atk, def, spd, stride]
pools:
  hp: { max: mhp }
  mp: { max: 12 }
# One move and one act, in either order: see effects/move_and_act.rhai.
actions: 2
scheduler:
  # A unit that does less has its next turn sooner.
  ctr: { speed: spd, threshold: 100, turn_cost: 60, move_cost: 20, action_cost: 20, ties: random }
max_turns: 300
