piece:
  abstract: true
  effects: [move_and_act]

# Gets round to a foe's back or side if it can, and then strikes.
warden:
  like: piece
  stats: { mhp: 60, atk: 10, def: 4, spd: 10, stride: 3 }
  skills: [cut, walk]
  ai:
    rules:
      - { skill: walk, when: "improves(a, option, 1)", lowest: "drawback(a, option, 1)" }
      - { skill: cut, lowest: b.hp }

hound:
  like: warden
  stats: { mhp: 26, atk: 4, def: 1, spd: 12, stride: 4 }

# Shoots first if it can, and then keeps its distance.
fowler:
  like: piece
  stats: { mhp: 42, atk: 10, def: 2, spd: 11, stride: 3 }
  skills: [arrow, walk]
  ai:
    rules:
      - { skill: arrow, lowest: b.hp }
      - { skill: walk, when: "improves(a, option, 4)", lowest: "drawback(a, option, 4)" }

# Aims where the fire would catch the most foes and the fewest allies.
kindler:
  like: piece
  stats: { mhp: 38, atk: 8, def: 1, spd: 9, stride: 3 }
  skills: [pebble, cinderfall, walk]
  ai:
    rules:
      - { skill: cinderfall, when: "blast_cost(a, option) < 0", lowest: "blast_cost(a, option) + off_centre(option)" }
      - { skill: walk, when: "improves(a, option, 3)", lowest: "drawback(a, option, 3)" }
      - { skill: pebble, lowest: b.hp }

herbalist:
  like: piece
  stats: { mhp: 40, atk: 8, def: 2, spd: 10, stride: 3 }
  skills: [pebble, poultice, walk]
  ai:
    rules:
      - { skill: poultice, when: "b.hp < b.mhp * 0.6", lowest: b.hp }
      - { skill: walk, when: "improves(a, option, 3)", lowest: "drawback(a, option, 3)" }
      - { skill: pebble, lowest: b.hp }
