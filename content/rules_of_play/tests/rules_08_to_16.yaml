- name: "Rule 8: a 3-turn buff cast on my own turn lasts three further turns"
  units:
    a: { team: left, like: dummy, stats: { atk: 20 } }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - turn: a
    - apply: { effect: bonus, target: a, turns: 3 }
    - turn: a
    - turn: a
    - turn: a
    - expect: { a.atk: 30 }
    - end_turn: {}
    - expect: { a.atk: 20 }

- name: "Rule 9: a 3-turn poison bites three times, whoever is faster"
  params: { poison: { percent: 10 } }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, stats: { spd: 25 } }
    y: { team: right, like: dummy, stats: { spd: 4 } }
  steps:
    - turn: x
    - apply: { effect: poison, target: x, turns: 3, source: a }
    - apply: { effect: poison, target: y, turns: 3, source: a }
    - ticks: 150
    - expect: { x.hp: 70, y.hp: 70 }

- name: "Rule 9: a round timer counts the current round"
  scheduler: { rounds: { speed: spd } }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - turn: a
    - apply: { effect: bonus, target: a, rounds: 2 }
    - rounds: 1
    - expect: { a.effects.bonus.time_left: 1 }
    - rounds: 1
    - expect: { round: 2, a.effects: [] }

- name: "Rule 10: a skipped turn pulses, ages timers and pays"
  params: { poison: { percent: 10 } }
  units:
    a: { team: left, like: dummy, skills: [hit_10], pools: { hp: 50 } }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - apply: { effect: turn_mending, target: a }
    - apply: { effect: poison, target: a, turns: 3 }
    - apply: { effect: dazed, target: a, turns: 1 }
    - act: a
    - end_turn: {}
    - expect: { x.hp: 100, a.hp: 41, a.ctr: 0, a.effects.poison.time_left: 2, a.effects.dazed: 0 }

- name: "Rule 10: an extra turn neither pulses nor ages, and reaches only effects that ask"
  units:
    a: { team: left, like: dummy, pools: { hp: 50, ctr: 30 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: turn_mending, target: a }
    - apply: { effect: poison, target: a, turns: 3 }
    - run: { a: a, script: 'a.grant_turn();' }
    - turn: a
    - end_turn: {}
    - expect: { a.hp: 50, a.ctr: 30, a.effects.poison.time_left: 3, a.effects.turn_mending.extras: 1, a.effects.turn_mending.ordinary: 0 }

- name: "Rule 11: if nobody can ever act it is a stalemate"
  units:
    a: { team: left, like: dummy, stats: { spd: 0 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: stop, target: x, until_removed: true }
    - play: 1
    - expect: { outcome: stalemate, turn: 0 }

- name: "Rule 11: a battle that cannot end is a stalemate"
  scheduler: { rounds: { speed: spd } }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - play: 20000
    - expect: { outcome: stalemate }

- name: "Rule 12: a unit whose knock-out is cancelled lives at 0 HP"
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, pools: { hp: 5 } }
  steps:
    - apply: { effect: veto, target: x, params: { what: fall } }
    - use: { user: a, skill: hit_10, target: x }
    - expect: { x.hp: 0, x.alive: true, outcome: null }

- name: "Rule 12: effects hear the killing hit, and are then cleared unless they stay"
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, pools: { hp: 5 } }
    y: { team: right, like: dummy }
  steps:
    - apply: { effect: thorns, target: x, stacks: 3 }
    - apply: { effect: diary, target: x }
    - use: { user: a, skill: hit_10, target: x }
    - expect: { a.hp: 97, x.effects: [diary] }
    - expect_events:
        - { type: knocked_out, unit: x }
        - { type: damage, target: a }
        - { type: cue, name: did_fall, data: { source: a, skill: hit_10 } }
        - { type: effect_removed, effect: thorns, reason: holder_fell }

- name: "Rule 13: hits on a fallen target are lost, and nothing heals it"
  skills:
    flurry: { like: hit_10, hits: 3 }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, pools: { hp: 15 } }
    y: { team: right, like: dummy }
  steps:
    - use: { user: a, skill: flurry, target: x }
    - run: { a: y, b: x, script: 'b.heal(50); b.gain("hp", 50); b.set("hp", 50); b.hp += 50;' }
    - expect: { x.hp: 0, x.alive: false, y.hp: 100 }
    - expect_events: [{ type: damage, count: 2 }]

- name: "Rule 13: a fallen attacker finishes the current hit only"
  skills:
    flurry: { hits: 3, effects: [damage: { formula: 10 }, apply: oiled] }
  units:
    a: { team: left, like: dummy, pools: { hp: 1 } }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy, effects: [vengeance] }
  steps:
    - use: { user: a, skill: flurry, target: x }
    - expect: { a.alive: false, x.hp: 90, x.effects.oiled: 1 }

- name: "Rule 14: a chosen action that has become illegal fails unpaid, and the turn is spent"
  skills:
    flame: { like: fire_10, costs: { mp: 5 } }
  units:
    a: { team: left, like: dummy, stats: { mmp: 10 }, skills: [flame] }
    x: { team: right, like: dummy }
    y: { team: right, like: dummy }
  steps:
    - choose: { user: a, skill: flame, target: x }
    - run: { a: y, b: x, script: 'b.knock_out();' }
    - act: a
    - turn: y
    - expect: { a.mp: 10, a.ctr: 0, y.hp: 100 }
    - expect_events: [{ type: action_failed, unit: a, skill: flame }]

- name: "Rule 15: an effect outlives its source, which keeps the credit, and its id is not reused"
  params: { poison: { percent: 10 } }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, stats: { spd: 50 } }
  steps:
    - run: { a: a, b: x, script: 'b.apply("poison", #{ source: a.summon("dummy") });' }
    - run: { a: a, script: 'a.allies[1].dismiss(); a.summon("dummy");' }
    - turn: x
    - expect: { x.hp: 90, x.effects.poison.source: dummy }
    - expect_events:
        - { type: joined, unit: "dummy#2" }
        - { type: pool_changed, unit: x, source: dummy }

- name: "Rule 16: teams that fall together draw"
  units:
    a: { team: left, like: dummy, pools: { hp: 1 } }
    x: { team: right, like: dummy, pools: { hp: 1 }, effects: [thorns] }
  steps:
    - use: { user: a, skill: hit_10, target: x }
    - expect: { outcome: draw }

- name: "Rule 16: revives come before the judgement"
  units:
    a: { team: left, like: dummy, pools: { hp: 1 }, effects: [auto_revive] }
    x: { team: right, like: dummy, pools: { hp: 1 }, effects: [thorns] }
  steps:
    - use: { user: a, skill: hit_10, target: x }
    - expect: { winner: left }

- name: "Rule 16: a script can break the tie"
  units:
    a: { team: left, like: dummy, pools: { hp: 1 } }
    x: { team: right, like: dummy, pools: { hp: 1 }, effects: [thorns, tie_breaker] }
  steps:
    - use: { user: a, skill: hit_10, target: x }
    - expect: { winner: right }

- name: "Rule 12: a unit that lives at 0 HP falls to the next damage"
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, pools: { hp: 5 } }
    y: { team: right, like: dummy }
  steps:
    - apply: { effect: veto, target: x, params: { what: fall } }
    - use: { user: a, skill: hit_10, target: x }
    - remove: { effect: veto, target: x }
    - ticks: 20
    - expect: { x.alive: true }
    - use: { user: a, skill: hit_1, target: x }
    - expect: { x.alive: false }

- name: "Rule 13: a re-aimed hit that fells its new target leaves the next hit to the old one"
  skills:
    flurry: { like: hit_10, hits: 2 }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
    y: { team: right, like: dummy, pools: { hp: 5 }, effects: [martyr] }
  steps:
    - use: { user: a, skill: flurry, target: x }
    - expect: { x.hp: 90, y.alive: false, a.hp: 93 }

- name: "Rule 13: a unit that falls as its turn begins takes no action"
  units:
    a: { team: left, like: dummy, pools: { hp: 1 }, skills: [hit_10] }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: poison, target: a }
    - play: 2
    - expect: { x.hp: 100, order: [a, b] }
