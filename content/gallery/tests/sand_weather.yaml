- name: Sand wears for four round ends, and guards rock for five rounds
  scheduler: { rounds: { speed: spd } }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, tags: [rock], stats: { res: 41 } }
    y: { team: right, like: dummy, tags: [ground] }
    z: { team: right, like: dummy, tags: [steel] }
  steps:
    - turn: a
    - use: { user: a, skill: sand_weather }
    - rounds: 1
    - expect: { a.hp: 94, x.res: 61 }
    - rounds: 1
    - expect: { a.hp: 88 }
    - rounds: 1
    - expect: { a.hp: 82 }
    - rounds: 1
    - expect: { a.hp: 76, x.res: 61 }
    - rounds: 1
    - turn: a
    - expect: { round: 6, a.hp: 76, x.hp: 100, y.hp: 100, z.hp: 100, x.res: 41 }

- name: One weather replaces another
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - use: { user: a, skill: sand_weather }
    - use: { user: a, skill: rain_weather }
    - use: { user: a, skill: fire_20, target: x }
    - expect: { field.effects: [rain_weather], x.hp: 90 }
    - use: { user: a, skill: sand_weather }
    - expect: { field.effects: [sand_weather] }
