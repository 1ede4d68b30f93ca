- name: A charmed unit attacks its own side until it is damaged
  units:
    a: { team: left, like: dummy, stats: { spd: 0 } }
    x: { team: right, like: dummy, skills: [hit_10] }
    y: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - apply: { effect: charm, target: x, source: a }
    - expect: { x.effects.charm.time_left: 32 }
    # The command is overruled.
    - choose: { user: x, skill: hit_50, target: y }
    - act: x
    - expect: { y.hp: 90, a.hp: 100 }
    - use: { user: a, skill: hit_5, target: x }
    - expect: { x.hp: 95, x.effects: [] }
    - act: x
    - expect: { a.hp: 90, y.hp: 90 }

- name: A charmed unit still counts for its own side
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
    y: { team: right, like: dummy }
  steps:
    - apply: { effect: charm, target: x, source: a }
    - run: { a: a, b: y, script: 'b.knock_out();' }
    - expect: { y.alive: false, x.allegiance: left, outcome: null }
