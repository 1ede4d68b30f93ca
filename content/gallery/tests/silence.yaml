- name: Silence bars spells, and one already chosen fails unpaid
  scheduler: { rounds: { speed: spd, commands: round_start } }
  skills:
    flame: { like: fire_30, costs: { mp: 5 } }
  units:
    a: { team: left, like: dummy, stats: { mmp: 20 }, skills: [hit_10, flame] }
    x: { team: right, like: dummy, stats: { spd: 20 }, skills: [silence] }
  steps:
    - choose: { user: a, skill: flame, target: x }
    - choose: { user: x, skill: silence, target: a }
    - act: x
    - act: a
    - expect: { x.hp: 100, a.mp: 20, a.usable: [hit_10], a.menu.flame.barred: barred by silence }
    - expect_events: [{ type: action_failed, unit: a, skill: flame, reason: barred by silence }]
    - turn: x
    - choose: { user: a, skill: hit_10, target: x }
    - act: a
    - expect: { x.hp: 90 }
