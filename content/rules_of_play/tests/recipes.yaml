- name: Taunt narrows the targets while its source can be reached
  units:
    a: { team: left, like: dummy }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy, skills: [hit_1] }
  steps:
    - apply: { effect: taunt, target: x, source: b }
    - expect: { x.menu.hit_1.targets: [b] }
    - run: { a: b, script: 'a.knock_out();' }
    - expect: { x.menu.hit_1.targets: [a] }

- name: Stealth hides from single attacks only, and burrowing from everything
  units:
    a: { team: left, like: dummy, skills: [hit_1, cleave] }
    x: { team: right, like: dummy }
    y: { team: right, like: dummy }
  steps:
    - apply: { effect: stealth, target: x }
    - expect: { a.menu.hit_1.targets: [y], a.menu.cleave.targets: [x, y] }
    - use: { user: x, skill: hit_1, target: a }
    - apply: { effect: burrowed, target: y }
    - expect: { a.menu.hit_1.targets: [x], a.menu.cleave.targets: [x] }

- name: Lifesteal heals by what was really lost, and endurance saves once
  units:
    a: { team: left, like: dummy, effects: [lifesteal], pools: { hp: 10 } }
    x: { team: right, like: dummy, pools: { hp: 20 } }
    y: { team: right, like: dummy }
  steps:
    - apply: { effect: endure, target: x }
    - use: { user: a, skill: hit_50, target: x }
    - expect: { a.hp: 20, x.hp: 1 }
    - use: { user: a, skill: hit_50, target: x }
    - expect: { x.alive: false }

- name: Stored damage is released later
  units:
    a: { team: left, like: dummy, skills: [hit_1] }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - apply: { effect: bide, target: a }
    - use: { user: x, skill: hit_10, target: a }
    - act: a
    - use: { user: x, skill: hit_5, target: a }
    - act: a
    - expect: { x.hp: 100 }
    - end_turn: {}
    - expect: { x.hp: 70 }

- name: A cost moves from MP to HP
  skills:
    flame: { like: fire_10, costs: { mp: 5 } }
  units:
    a: { team: left, like: dummy, effects: [blood_magic], skills: [flame], pools: { hp: 15 } }
    x: { team: right, like: dummy }
  steps:
    - use: { user: a, skill: flame, target: x }
    - expect: { a.hp: 5, x.hp: 90, a.menu.flame.barred: needs 10 hp }

- name: A skill's scope and priority are rewritten
  scheduler: { rounds: { speed: spd, commands: round_start } }
  units:
    a: { team: left, like: dummy, effects: [widened], skills: [fire_10], stats: { spd: 1 } }
    x: { team: right, like: dummy }
    y: { team: right, like: dummy }
  steps:
    - choose: { user: a, skill: fire_10 }
    - act: a
    - expect: { x.hp: 90, y.hp: 90 }

- name: Damage over time is detonated
  params: { carryover_refresh: { amount: 5 } }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: carryover_refresh, target: x }
    - apply: { effect: detonate, target: x }
    - expect: { x.hp: 85, x.effects: [] }

- name: A hazard hurts whoever joins its team
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: spikes, target: "team:right" }
    - run: { a: x, script: 'a.summon("dummy");' }
    - expect: { dummy.hp: 88, x.hp: 100 }

- name: Weather is suppressed while a unit lives
  units:
    a: { team: left, like: dummy, effects: [still_air] }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy, tags: [rock], stats: { res: 10 } }
  steps:
    - use: { user: b, skill: sand_weather }
    - ticks: 2
    - expect: { b.hp: 100, x.res: 10 }
    - run: { a: a, script: 'a.knock_out();' }
    - ticks: 3
    - expect: { b.hp: 88, field.effects: [] }

- name: Two linked units share damage without a loop, until one falls
  units:
    a: { team: left, like: dummy }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: soul_link, target: a, source: b }
    - use: { user: x, skill: hit_10, target: a }
    - expect: { a.hp: 90, b.hp: 90 }
    - run: { a: b, script: 'a.knock_out();' }
    - expect: { a.effects: [] }

- name: The buffs that a unit gives last longer
  units:
    a: { team: left, like: dummy, effects: [lingering] }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: might, target: b, turns: 3, source: a }
    - apply: { effect: might, target: x, turns: 3, source: b }
    - expect: { b.effects.might.time_left: 5, x.effects.might.time_left: 3 }

- name: Debuffs spread with their params, stacks and time left
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, effects: [contagion] }
    y: { team: right, like: dummy }
  steps:
    - apply: { effect: poison, target: x, turns: 2, stacks: 3, params: { percent: 7 } }
    - run: { a: a, b: x, script: 'b.knock_out();' }
    - expect: { y.effects.poison.percent: 7, y.effects.poison.stacks: 3, y.effects.poison.time_left: 2 }

- name: Overhealing and overkill are put to use
  units:
    a: { team: left, like: dummy, effects: [overflow], pools: { hp: 90 } }
    x: { team: right, like: dummy, pools: { hp: 15 } }
    y: { team: right, like: dummy }
  steps:
    - use: { user: a, skill: heal_30, target: a }
    - use: { user: a, skill: hit_50, target: x }
    - expect: { a.effects.shield.points: 20, y.hp: 65 }

- name: An action gains a hit
  units:
    a: { team: left, like: dummy, effects: [double_strike] }
    x: { team: right, like: dummy, effects: [thorns] }
  steps:
    - use: { user: a, skill: hit_10, target: x }
    - use: { user: a, skill: fire_10, target: x }
    - expect: { x.hp: 70, a.hp: 98 }
    - expect_events: [{ type: action, count: 2 }]

- name: A strike is a whole hit but no action, and does not set itself off again
  units:
    a: { team: left, like: dummy, effects: [splash] }
    x: { team: right, like: dummy }
    y: { team: right, like: dummy, effects: [thorns, counter_attack], skills: [hit_10] }
    z: { team: right, like: dummy }
  steps:
    - use: { user: a, skill: hit_10, target: x }
    - expect: { x.hp: 90, y.hp: 95, z.hp: 100, a.hp: 99 }
    - expect_events: [{ type: action, count: 1 }]

- name: A stat knows the hit that it is read for
  units:
    a: { team: left, like: dummy, effects: [piercing], stats: { atk: 30 } }
    b: { team: left, like: dummy, stats: { atk: 30 } }
    x: { team: right, like: dummy, stats: { def: 20 } }
  steps:
    - expect: { x.def: 20 }
    - use: { user: a, skill: hit, target: x }
    - use: { user: b, skill: hit, target: x }
    - expect: { x.hp: 60, x.def: 20 }

- name: Healing is swallowed or inverted after its modifiers
  units:
    a: { team: left, like: dummy, effects: [blessed] }
    b: { team: left, like: dummy, pools: { hp: 50 } }
    c: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: necrosis, target: b }
    - apply: { effect: heal_inversion, target: c }
    - use: { user: a, skill: heal_30, target: b }
    - use: { user: a, skill: heal_30, target: c }
    - expect: { b.hp: 55, b.effects: [], c.hp: 55 }

- name: A unit is held to its last skill, which a foe can copy, and reactions do not change it
  skills:
    mirror: { effects: [run: "a.use_skill(b.last_skill, b);"] }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, skills: [hit_1, fire_20], effects: [riposte] }
  steps:
    - use: { user: x, skill: fire_20, target: a }
    - use: { user: a, skill: mirror, target: x }
    - apply: { effect: encore, target: x }
    - expect: { x.hp: 80, x.usable: [fire_20] }
    - expect_events: [{ type: action, unit: x, skill: hit_1 }]

- name: A defender has the last word on a critical hit
  units:
    a: { team: left, like: dummy, effects: [flame_blade] }
    x: { team: right, like: dummy, effects: [armoured] }
    y: { team: right, like: dummy }
  steps:
    - use: { user: a, skill: hit_10, target: x }
    - use: { user: a, skill: hit_10, target: y }
    - expect: { x.hp: 90, y.hp: 85 }
