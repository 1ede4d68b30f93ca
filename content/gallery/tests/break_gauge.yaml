- name: A broken unit takes double damage and loses its turns until the next round ends
  scheduler: { rounds: { speed: spd } }
  params: { break_gauge: { guard: 3 } }
  skills:
    four_flames: { like: fire_10, hits: 4 }
  units:
    a: { team: left, like: dummy, stats: { spd: 20 } }
    x: { team: right, like: dummy, stats: { mhp: 200 }, tags: [weak_to_fire], effects: [break_gauge], skills: [hit_5] }
  steps:
    - turn: a
    - use: { user: a, skill: four_flames, target: x }
    - expect: { x.hp: 150 }
    - act: x
    - turn: a
    - use: { user: a, skill: hit_10, target: x }
    - expect: { round: 2, x.hp: 130 }
    - act: x
    - expect: { a.hp: 100 }
    - turn: a
    - expect: { round: 3, x.effects.break_gauge.points: 3 }
    - use: { user: a, skill: hit_10, target: x }
    - expect: { x.hp: 120 }
    - act: x
    - expect: { a.hp: 95 }
