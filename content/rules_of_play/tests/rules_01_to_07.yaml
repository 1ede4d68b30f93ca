- name: "Rule 1: priority, then field, team, position and unit, then the oldest"
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: herald, target: x, params: { title: older } }
    - apply: { effect: herald, target: x, params: { title: newer } }
    - apply: { effect: herald, target: "position:right:1", params: { title: position } }
    - apply: { effect: herald, target: "team:right", params: { title: team } }
    - apply: { effect: herald, target: field, params: { title: field } }
    - apply: { effect: urgent_herald, target: x }
    - use: { user: a, skill: hit_1, target: x }
    - expect_events:
        - { type: cue, name: urgent }
        - { type: cue, name: field }
        - { type: cue, name: team }
        - { type: cue, name: position }
        - { type: cue, name: older }
        - { type: cue, name: newer }

- name: "Rule 1: units hear in roster order, however old their effects"
  units:
    a: { team: left, like: dummy }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: lookout, target: b }
    - apply: { effect: lookout, target: a }
    - use: { user: a, skill: hit_1, target: x }
    - expect_events: [{ type: cue, name: foe, data: [a, x] }, { type: cue, name: foe, data: [b, x] }]

- name: "Rule 2: small verbs resolve at once and return the truth"
  units:
    a: { team: left, like: dummy, pools: { hp: 95 } }
    x: { team: right, like: dummy, pools: { hp: 30 } }
    y: { team: right, like: dummy }
  steps:
    - apply: { effect: shield, target: x, params: { size: 10 } }
    - run: { a: a, b: x, script: 'cue("dealt", b.damage(15)); cue("left", b.hp); cue("healed", a.heal(20)); cue("lost", b.lose("hp", 99));' }
    - expect_events:
        - { type: cue, name: dealt, data: 5 }
        - { type: cue, name: left, data: 25 }
        - { type: cue, name: healed, data: 5 }
        - { type: cue, name: lost, data: 25 }

- name: "Rule 2: actions, revives and turns wait for the current action"
  skills:
    rally:
      effects:
        - run: 'a.grant_turn(); a.use_skill("hit_5", b); a.fallen_allies[0].revive(10);'
        - damage: { formula: 1 }
  units:
    a: { team: left, like: dummy }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - run: { a: b, script: 'a.knock_out();' }
    - turn: a
    - use: { user: a, skill: rally, target: x }
    - turn: a
    - expect_events:
        - { type: damage, amount: 1 }
        - { type: damage, amount: 5 }
        - { type: revived, unit: b }
        - { type: turn_ended, unit: a }
        - { type: turn_began, extra: true }

- name: "Rule 3: an effect removed mid-dispatch hears no more, ends once, and its neighbours miss nothing"
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: herald, target: x, params: { title: first } }
    - apply: { effect: herald, target: x, params: { title: second } }
    - apply: { effect: saboteur, target: x }
    - use: { user: a, skill: hit_1, target: x }
    - expect_events:
        - { type: cue, name: removed, data: { first: true, second: false } }
        - { type: cue, name: finished }
        - { type: cue, name: second }
        - { type: cue, name: first, count: 0 }
        - { type: cue, name: farewell, count: 1 }

- name: "Rule 4: an effect added mid-dispatch misses that event and hears the next, and stats change at once"
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: recruiter, target: x }
    - use: { user: a, skill: hit_1, target: x }
    - expect_events:
        - { type: cue, name: attack, data: 5 }
        - { type: cue, name: herald, count: 0 }
    - use: { user: a, skill: hit_1, target: x }
    - expect_events: [{ type: cue, name: herald, count: 1 }]

- name: "Rule 4: an effect that an action applies hears that action end"
  skills:
    focus: { scope: self, effects: [apply: chronicle] }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - use: { user: a, skill: focus }
    - expect_events:
        - { type: cue, name: did_act, data: [a] }
        - { type: cue, name: will_act, count: 0 }

- name: "Rule 5: after a cancel nothing is spent, no did-hook fires, and the log names who cancelled"
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, effects: [shield, oiled, herald, veto] }
  steps:
    - use: { user: a, skill: fire_10, target: x }
    - expect: { x.hp: 100, x.effects.shield.points: 50, x.effects.oiled: 1 }
    - expect_events:
        - { type: cancelled, what: damage, unit: x, cause: veto }
        - { type: cue, count: 0 }

- name: "Rule 5: immunity comes before a ward's charge"
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, effect_rates: { poison: 0 } }
  steps:
    - apply: { effect: debuff_ward, target: x }
    - apply: { effect: poison, target: x }
    - expect: { x.effects: [debuff_ward] }
    - expect_events: [{ type: effect_resisted, effect: poison, immune: true }]

- name: "Rule 6: a handler is not triggered by its own consequences"
  units:
    a: { team: left, like: dummy, effects: [vengeance] }
    x: { team: right, like: dummy, effects: [vengeance] }
  steps:
    - use: { user: a, skill: hit_10, target: x }
    # X answers the hit, A answers that, and X's handler is already in the chain.
    - expect: { x.hp: 89, a.hp: 99 }

- name: "Rule 6: nor by a reaction that it queued, but each turn starts a new chain"
  units:
    a: { team: left, like: dummy, effects: [riposte] }
    x: { team: right, like: dummy, effects: [riposte], stats: { spd: 0 } }
  steps:
    - turn: a
    - use: { user: a, skill: hit_10, target: x }
    - expect: { x.hp: 89, a.hp: 99 }
    - run: { a: a, script: 'a.grant_turn();' }
    - turn: a
    - use: { user: a, skill: hit_10, target: x }
    - expect: { x.hp: 78, a.hp: 98 }

- name: "Rule 7: a loop that escapes is stopped by a count, and the battle goes on"
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: hydra, target: a }
    - expect_events: [{ type: fault, pack: rules_of_play, count: 1 }]
    - use: { user: a, skill: hit_10, target: x }
    - expect: { x.hp: 90 }
