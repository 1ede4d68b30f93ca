- name: A delayed strike falls once, on whoever stands in the slot, though its caster has fallen
  scheduler: { rounds: { speed: spd } }
  params: { delayed_strike: { skill: blast } }
  skills:
    blast: { tags: [spell], effects: [damage: { formula: 40 }] }
  units:
    a: { team: left, like: dummy }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
    y: { team: right, like: dummy }
  steps:
    - turn: a
    - use: { user: a, skill: delayed_strike, target: x }
    - rounds: 1
    - turn: a
    - use: { user: a, skill: delayed_strike, target: x }
    - expect_events: [{ type: cancelled, id: delayed_strike }]
    - run: { a: x, b: a, script: 'a.move_to(2); b.knock_out();' }
    - rounds: 1
    - expect: { round: 2, y.hp: 100 }
    - rounds: 1
    - expect: { round: 3, y.hp: 60, x.hp: 100 }
    - rounds: 3
    - expect_events: [{ type: damage, source: a, count: 1 }]
