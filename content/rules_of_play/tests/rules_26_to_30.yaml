- name: "Rule 13: an area hit reaches all its targets alike, though its user falls to the first"
  skills:
    sweep: { scope: all_foes, hits: 2, effects: [damage: { formula: a.atk }] }
  units:
    a: { team: left, like: dummy, pools: { hp: 1 }, stats: { atk: 10 } }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy, effects: [vengeance] }
    y: { team: right, like: dummy }
  steps:
    - apply: { effect: bonus, target: a }
    - use: { user: a, skill: sweep }
    - expect: { a.alive: false, x.hp: 80, y.hp: 80, a.effects: [] }

- name: "Rule 13: a blast that fells everyone is a draw, though its user is hit first"
  skills:
    blast: { scope: everyone, effects: [damage: { formula: 100 }] }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - use: { user: a, skill: blast }
    - expect: { outcome: draw }

- name: "Rule 26: pools start full under an aura, whoever is listed first"
  units:
    before: { team: left, like: dummy }
    bearer: { team: left, like: dummy, effects: [banner] }
    after: { team: left, like: dummy }
    hurt: { team: left, like: dummy, pools: { hp: 120 } }
    x: { team: right, like: dummy }
  steps:
    - expect: { before.hp: 150, bearer.hp: 100, after.hp: 150, hurt.hp: 120 }
    - expect_events: [{ type: joined, unit: before, hp: 150 }]

- name: "Rule 27: the fallen keep what their passives give them, and stop giving it to others"
  skills:
    raise: { scope: one_fallen_ally, effects: [revive: { formula: b.mhp / 2 }] }
  units:
    a: { team: left, like: dummy, effects: [vigour, banner] }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - run: { a: a, script: "a.knock_out();" }
    - expect: { a.mhp: 120, b.mhp: 100 }
    - use: { user: b, skill: raise, target: a }
    - expect: { a.hp: 60, b.mhp: 150 }

- name: "Rule 27: winners keep the HP that passives and auras gave them, but not a spell's"
  units:
    a: { team: left, like: dummy, effects: [vigour, banner] }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy, pools: { hp: 1 } }
  steps:
    - apply: { effect: vigour, target: b }
    - run: { a: b, script: "a.heal(20);" }
    - use: { user: a, skill: hit_1, target: x }
    - expect: { winner: left, a.hp: 120, a.mhp: 120, b.hp: 150, b.mhp: 150, a.effects: [] }

- name: "Rule 28: a skill that costs all the HP that is left is barred"
  skills:
    pact: { like: hit_10, costs: { hp: 20 } }
  units:
    a: { team: left, like: dummy, skills: [pact], pools: { hp: 20 } }
    b: { team: left, like: dummy, skills: [pact], pools: { hp: 21 } }
    x: { team: right, like: dummy }
  steps:
    - expect: { a.menu.pact.barred: needs more than 20 hp }
    - use: { user: b, skill: pact, target: x }
    - expect: { b.hp: 1, x.hp: 90 }

- name: "Rule 28: a cost leaves the last HP, even if a script took some first"
  skills:
    pact: { like: hit_10, costs: { hp: 20 } }
  units:
    a: { team: left, like: dummy, effects: [toll], pools: { hp: 22 } }
    x: { team: right, like: dummy }
  steps:
    - use: { user: a, skill: pact, target: x }
    - expect: { a.hp: 1, x.hp: 90 }

- name: "Rule 29: a skill's script is in force from when the skill is learnt"
  skills:
    secret: { like: hit_10, script: sealed }
  units:
    a: { team: left, like: dummy, effects: [{ effect: tutor, params: { skill: secret, below: 50 } }] }
    x: { team: right, like: dummy }
  steps:
    - set: { a.hp: 40 }
    - expect: { a.skills: [secret], a.menu.secret.barred: "barred by sealed: sealed" }

- name: "Rule 29: and the first time that a script has it used"
  skills:
    secret: { like: hit_10, script: sealed }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - run: { a: a, b: x, script: 'a.use_skill("secret", b);' }
    - use: { user: a, skill: secret, target: x }
    - expect: { x.hp: 100 }
    - expect_events: [{ type: action_failed, count: 2 }]

- name: "Rule 30: a gauge's gain reads the clock in whole seconds"
  scheduler: { gauge: { speed: spd, threshold: 1000 } }
  units:
    a: { team: left, like: dummy, stats: { spd: 0 }, effects: [second_wind] }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    # A second at 0, one at 10, and half of one at 20.
    - seconds: 2.499
    - expect: { a.ctr: 20, a.spd: 24 }
