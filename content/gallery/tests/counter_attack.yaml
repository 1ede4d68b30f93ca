- name: A counter comes once, after the whole action, free, and is not countered
  skills:
    two_hits: { like: hit_10, hits: 2 }
  units:
    a: { team: left, like: dummy, effects: [counter_attack], skills: [hit_10], pools: { ctr: 40 } }
    x: { team: right, like: dummy, effects: [counter_attack], skills: [hit_10] }
  steps:
    - use: { user: x, skill: two_hits, target: a }
    - expect: { a.hp: 80, x.hp: 90, a.ctr: 40 }
    - expect_events:
        - { type: damage, target: a, to: 80 }
        - { type: action, unit: a, reaction: true }
        - { type: action, count: 2 }

- name: The fallen do not counter
  skills:
    two_hits: { like: hit_10, hits: 2 }
  units:
    a: { team: left, like: dummy, effects: [counter_attack], skills: [hit_10], pools: { hp: 20 } }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - use: { user: x, skill: two_hits, target: a }
    - expect: { a.alive: false, x.hp: 100 }
