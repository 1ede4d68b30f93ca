- name: A 1-turn buff gained on turn 1 holds during turn 2
  units:
    a: { team: left, like: dummy, stats: { atk: 20 } }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - turn: a
    - apply: { effect: bonus, target: a, turns: 1 }
    - turn: a
    - expect: { a.atk: 30 }
    - end_turn: {}
    - expect: { a.atk: 20 }

- name: A 1-turn stun costs one action when it lands before its target acts
  scheduler: { rounds: { speed: spd } }
  units:
    a: { team: left, like: dummy, stats: { spd: 20 } }
    x: { team: right, like: dummy, skills: [hit_10] }
  steps:
    - turn: a
    - apply: { effect: stun, target: x, turns: 1 }
    - play: 5
    - expect: { round: 3, a.hp: 80 }

- name: A 1-turn stun costs one action when it lands after its target acts
  scheduler: { rounds: { speed: spd } }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, stats: { spd: 20 }, skills: [hit_10] }
  steps:
    - act: x
    - turn: a
    - apply: { effect: stun, target: x, turns: 1 }
    - play: 4
    - expect: { round: 3, a.hp: 80 }

- name: Two turns of sleep skip two turns under the counter
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, skills: [hit_10] }
  steps:
    - apply: { effect: sleep, target: x, turns: 2 }
    - play: 6
    - expect: { a.hp: 90 }
    - expect_events:
        - { type: turn_skipped, count: 2 }
        - { type: action, turn: 6 }

- name: Two turns of sleep skip two turns under the gauge
  scheduler: { gauge: { speed: spd } }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, skills: [hit_10] }
  steps:
    - apply: { effect: sleep, target: x, turns: 2 }
    - play: 6
    - expect: { a.hp: 90 }
    - expect_events:
        - { type: turn_skipped, count: 2 }
        - { type: action, turn: 6 }

- name: Two turns of sleep skip two turns under rounds
  scheduler: { rounds: { speed: spd } }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, skills: [hit_10] }
  steps:
    - apply: { effect: sleep, target: x, turns: 2 }
    - play: 6
    - expect: { a.hp: 90 }
    - expect_events:
        - { type: turn_skipped, count: 2 }
        - { type: action, turn: 6 }

- name: A buff on a stat at its cap leaves it at the cap
  units:
    a: { team: left, like: dummy, stats: { luck: 20 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: bonus, target: a, turns: 1, params: { stat: luck, amount: 2 } }
    - expect: { a.luck: 20 }
    - turn: a
    - end_turn: {}
    - expect: { a.luck: 20, a.effects: [] }

- name: No modifier hides another
  units:
    a: { team: left, like: dummy, stats: { atk: 21 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: bonus, target: a, params: { amount: 2 } }
    - apply: { effect: bonus, target: a, params: { amount: 8 } }
    - apply: { effect: bonus, target: a, ticks: 1, params: { amount: -2 } }
    - expect: { a.atk: 29 }
    - ticks: 1
    - expect: { a.atk: 31 }

- name: Replacing a max HP buff does not clamp in between
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: vigour, target: a }
    - set: { a.hp: 120 }
    - apply: { effect: vigour, target: a }
    - expect: { a.hp: 120, a.mhp: 120 }
    - expect_events: [{ type: effect_removed, effect: vigour, reason: replaced }]

- name: Halving and doubling at one order is rounded once
  units:
    a: { team: left, like: dummy, stats: { spd: 101 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: tweak, target: a, params: { how: mult, value: 0.5, order: 1 } }
    - apply: { effect: tweak, target: a, params: { how: mult, value: 2, order: 1 } }
    - expect: { a.spd: 101 }

- name: Haste from a spell outlasts the ring
  units:
    a: { team: left, like: dummy, equipment: [swift_ring] }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - apply: { effect: timed_haste, target: a, turns: 3 }
    - turn: a
    - unequip: { item: swift_ring, target: a }
    - turn: a
    - turn: a
    - expect: { a.effects: [timed_haste] }
    - end_turn: {}
    - expect: { a.effects: [] }

- name: Haste from the ring outlasts the spell
  units:
    a: { team: left, like: dummy, equipment: [swift_ring] }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - apply: { effect: timed_haste, target: a, turns: 3 }
    - play: 4
    - expect: { a.effects: [timed_haste] }

- name: A dispelled freeze lets timers run on from where they stood
  units:
    a: { team: left, like: dummy, pools: { hp: 50 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: mending, target: a }
    - apply: { effect: suppression, target: a, ticks: 100, params: { how: freeze } }
    - ticks: 5
    - remove: { effect: suppression, target: a }
    - ticks: 10
    - expect_events:
        - { type: healed, count: 1 }
        - { type: healed, tick: 15 }

- name: A fall does not shift the turn order
  scheduler: { rounds: { speed: spd } }
  units:
    a: { team: left, like: dummy, stats: { spd: 40 }, pools: { hp: 1 } }
    c: { team: left, like: dummy, stats: { spd: 20 } }
    x: { team: right, like: dummy, stats: { spd: 30 } }
    y: { team: right, like: dummy }
  steps:
    - turn: a
    - turn: x
    - use: { user: x, skill: hit_1, target: a }
    - play: 3
    - expect: { order: [a, x, c, y, x] }

- name: A jump in time drops no pulse
  units:
    a: { team: left, like: dummy, stats: { spd: 0 }, pools: { hp: 50 } }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - apply: { effect: slow_mending, target: a }
    - ticks: 50
    - expect: { a.hp: 70 }
    - expect_events:
        - { type: healed, tick: 25 }
        - { type: healed, tick: 50 }
