- name: Draining seed heals its source by what was really lost
  scheduler: { rounds: { speed: spd } }
  units:
    a: { team: left, like: dummy, pools: { hp: 50 } }
    x: { team: right, like: dummy, pools: { hp: 20 } }
    y: { team: right, like: dummy }
  steps:
    - apply: { effect: draining_seed, target: x, source: a }
    - rounds: 1
    - expect: { x.hp: 8, a.hp: 62 }
    - rounds: 1
    - expect: { x.alive: false, a.hp: 70 }

- name: Draining seed takes nothing once its source has fallen
  scheduler: { rounds: { speed: spd } }
  units:
    a: { team: left, like: dummy, pools: { hp: 50 } }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy, pools: { hp: 20 } }
  steps:
    - apply: { effect: draining_seed, target: x, source: a }
    - use: { user: x, skill: hit_50, target: a }
    - rounds: 2
    - expect: { a.alive: false, x.hp: 20 }
