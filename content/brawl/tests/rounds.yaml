- name: Everyone acts once a round, fastest first, with ties in roster order
  encounter: street
  steps:
    - rounds: 2
    - expect: { order: [dancer, wolf, "wolf#2", boxer, frog, dancer, wolf, "wolf#2", boxer, frog] }

- name: A unit that falls loses its turn, and nobody else does
  units: &four
    a: { team: heroes, stats: { mhp: 30, strength: 10, defence: 2, speed: 12 } }
    b: { team: monsters, stats: { mhp: 30, strength: 10, defence: 2, speed: 10 } }
    c: { team: heroes, stats: { mhp: 30, strength: 10, defence: 2, speed: 8 } }
    d: { team: monsters, stats: { mhp: 30, strength: 10, defence: 2, speed: 7 } }
  steps:
    - set: { a.hp: 1 }
    - turn: a
    - turn: b
    - use: { user: b, skill: attack, target: a }
    - rounds: 2
    - expect: { order: [a, b, c, d, b, c, d] }

- name: A change of speed sorts those who have not acted again, and nobody acts twice
  units: *four
  params: { slow: { rate: 0.5 } }
  steps:
    - turn: a
    - apply: { effect: slow, target: a, rounds: 1 }
    - use: { user: a, skill: sticky_tongue, target: b }
    - rounds: 1
    - expect: { order: [a, c, d, b], b.effects.slow.time_left: 2 }

- name: A stun loses one turn, whether its target has acted or not
  units: *four
  steps:
    - turn: a
    - turn: b
    - apply: { effect: stun, target: a }
    - apply: { effect: stun, target: c }
    - rounds: 3
    - expect_events: [{ type: turn_skipped, unit: a, count: 1 }, { type: turn_skipped, unit: c, count: 1 }]

- name: The phase is visible as a turn goes by
  units: *four
  steps:
    - turn: a
    - expect: { phase: turn, actor: a, round: 1 }
    - act: a
    - expect: { phase: action }
    - end_turn: {}
    - expect: { phase: clock, actor: null }
    - set: { b.hp: 0, d.hp: 0 }
    - expect: { phase: end, winner: heroes }

- name: With commands at the round's start, priority comes before speed
  scheduler: &locked { rounds: { speed: speed, commands: round_start } }
  units: &skilled
    a: { team: heroes, stats: { mhp: 30, strength: 10, speed: 12 }, skills: &all [attack, defend, haymaker, pounce] }
    b: { team: monsters, stats: { mhp: 30, strength: 10, speed: 10 }, skills: *all }
    c: { team: heroes, stats: { mhp: 30, strength: 10, speed: 8 }, skills: *all }
    d: { team: monsters, stats: { mhp: 30, strength: 10, speed: 7 }, skills: *all }
  params: { guard: { rate: 0.5 } }
  steps:
    - choose: { user: a, skill: haymaker, target: d }
    - choose: { user: b, skill: attack, target: a }
    - choose: { user: c, skill: pounce, target: b }
    - choose: { user: d, skill: defend }
    - play: 4
    - expect: { order: [d, c, b, a], d.hp: 20 }

- name: A command whose target has fallen fails unpaid, and the turn is spent
  scheduler: *locked
  units: *skilled
  steps:
    - set: { b.hp: 1 }
    - choose: { user: a, skill: haymaker, target: b }
    - choose: { user: c, skill: pounce, target: b }
    - choose: { user: b, skill: attack, target: a }
    - choose: { user: d, skill: defend }
    - play: 3
    - expect: { order: [d, c, a], a.ap: 3, d.hp: 30 }
    - expect_events: [{ type: action_failed, unit: a }]

- name: The street fight plays to an end
  encounter: street
  seed: 1
  steps:
    - play: 500
    - expect: { phase: end }
    - expect_none: [{ type: battle_ended, outcome: stalemate }]
