- name: The longest of two timers wins, and strength does not stack
  units:
    a: { team: left, like: dummy, stats: { atk: 10 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: might, target: a, ticks: 5, params: { rate: 2 } }
    - apply: { effect: might, target: a, ticks: 2, params: { rate: 2 } }
    - expect: { a.atk: 20, a.effects.might.time_left: 5 }
    - ticks: 4
    - expect: { a.atk: 20 }
    - ticks: 1
    - expect: { a.atk: 10 }

- name: A timer can count its source's turns, and counts its holder's once the source has fallen
  units:
    a: { team: left, like: dummy, stats: { spd: 50 } }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: might, target: x, source_turns: 3, source: a }
    - turn: a
    - turn: a
    - end_turn: {}
    - expect: { x.effects.might.time_left: 1 }
    - run: { a: x, b: a, script: 'b.knock_out();' }
    - turn: b
    - turn: x
    - expect: { x.effects: [might] }
    - end_turn: {}
    - expect: { x.effects: [] }

- name: A timer can count seconds
  scheduler: { gauge: { speed: spd } }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: might, target: a, seconds: 1.5 }
    - seconds: 1.499
    - expect: { a.effects: [might] }
    - seconds: 0.001
    - expect: { a.effects: [] }

- name: A comparison holds an effect for as long as it is true
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: might, target: a, as_long_as: { stat: hp, at_least: 50, percent_of: mhp } }
    - run: { a: x, script: 'a.apply("might", #{ as_long_as: #{ stat: "hp", at_least: 100 } });' }
    - use: { user: x, skill: hit_50, target: a }
    - expect: { a.effects: [might], x.effects: [might] }
    - use: { user: x, skill: hit_1, target: a }
    - use: { user: a, skill: hit_1, target: x }
    - expect: { a.effects: [], x.effects: [] }

- name: A script's test holds an effect for as long as it is true
  units:
    a: { team: left, like: dummy, pools: { hp: 29 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: desperation, target: a }
    - use: { user: a, skill: heal_20, target: a }
    - expect: { a.effects: [desperation] }
    - set: { a.hp: 50 }
    - expect: { a.effects: [] }

- name: A passive outlasts a cure and a knock-out, and goes on shaping its holder's stats
  units:
    a: { team: left, like: dummy, effects: [bonus] }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - remove: { effect: bonus, target: a }
    - run: { a: a, script: 'a.knock_out();' }
    - expect: { a.atk: 10, a.effects: [bonus] }
    - run: { a: b, b: a, script: 'b.revive(1);' }
    - expect: { a.atk: 10 }

- name: A script reads what holds an effect, and sets its time
  units:
    a: { team: left, like: dummy, equipment: [venom_ring] }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: poison, target: a, turns: 2 }
    - apply: { effect: might, target: a, turns: 2 }
    - run: { a: a, script: 'cue("held", a.effect("poison").conditions); let might = a.effect("might"); might.time_left += 3;' }
    - expect_events: [{ type: cue, data: [{ kind: item, time_left: null }, { kind: turns, time_left: 2 }] }]
    - expect: { a.effects.might.time_left: 5 }
    - run: { a: a, script: 'let might = a.effect("might"); might.time_left = 0;' }
    - expect: { a.effects: [poison] }

- name: A hook changes the stacks that land, up to the cap
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: swelling, target: a }
    - apply: { effect: swelling, target: a }
    - expect: { a.effects.swelling.stacks: 3 }
    - apply: { effect: swelling, target: a, stacks: 2 }
    - expect: { a.effects.swelling.stacks: 5 }
    - expect_events:
        - { type: cue, name: had, data: 1 }
        - { type: cue, name: had, data: 3 }
