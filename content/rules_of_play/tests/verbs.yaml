- name: A muted effect is silent but ages, and a frozen one works but does not age
  units:
    a: { team: left, like: dummy }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: bonus, target: a, ticks: 5 }
    - apply: { effect: bonus, target: b, ticks: 5 }
    - apply: { effect: suppression, target: a, params: { how: mute } }
    - apply: { effect: suppression, target: b, params: { how: freeze } }
    - ticks: 3
    - expect: { a.atk: 0, a.effects.bonus.time_left: 2, b.atk: 10, b.effects.bonus.time_left: 5 }

- name: A script lists and reads other instances
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: poison, target: x, source: a, params: { percent: 7 } }
    - apply: { effect: thorns, target: x, stacks: 3 }
    - run: { a: a, b: x, script: 'for held in b.effects { cue(held.id, #{ stacks: held.stacks, tags: held.tags, holder: held.holder }); }' }
    - run: { a: a, b: x, script: 'cue("read", #{ percent: b.effect("poison").percent, source: b.effect("poison").source });' }
    - expect_events:
        - { type: cue, name: poison, data: { stacks: 1, tags: [debuff], holder: x } }
        - { type: cue, name: thorns, data: { stacks: 3, tags: [buff, stealable], holder: x } }
        - { type: cue, name: read, data: { percent: 7, source: a } }

- name: A fired pulse is scaled, and leaves the rhythm alone
  units:
    a: { team: left, like: dummy, pools: { hp: 50 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: mending, target: a }
    - ticks: 4
    - run: { a: a, script: 'a.effect("mending").pulse(0.5);' }
    - expect: { a.hp: 55 }
    - ticks: 6
    - expect_events: [{ type: healed, amount: 10, tick: 10 }]

- name: State keeps units, lists and actions
  units:
    a: { team: left, like: dummy, effects: [grudge] }
    x: { team: right, like: dummy }
    y: { team: right, like: dummy }
    z: { team: right, like: dummy }
  steps:
    - use: { user: x, skill: hit_20, target: a }
    - use: { user: y, skill: hit_5, target: a }
    - use: { user: x, skill: hit_1, target: a }
    - run: { a: a, script: 'a.effect("grudge").pulse();' }
    - expect: { x.hp: 79, y.hp: 99, z.hp: 100, a.effects.grudge.culprits: [x, y] }

- name: A script equips and unequips
  units:
    a: { team: left, like: dummy, equipment: [sword] }
    x: { team: right, like: dummy }
  steps:
    - run: { a: a, script: 'a.equip("axe"); cue("worn", a.equipment); cue("off", #{ sword: a.unequip("sword"), axe: a.unequip("axe") });' }
    - expect_events:
        - { type: cue, name: worn, data: [axe] }
        - { type: cue, name: off, data: { sword: false, axe: true } }
    - expect: { a.atk: 0 }

- name: A reaction is free unless it is told to pay, and then it can fail
  skills:
    flame: { like: fire_10, costs: { mp: 5 } }
  units:
    a: { team: left, like: dummy, stats: { mmp: 7 } }
    x: { team: right, like: dummy }
  steps:
    - run: { a: a, b: x, script: 'a.use_skill("flame", b); a.use_skill("flame", b, #{ pay: true }); a.use_skill("flame", b, #{ pay: true });' }
    - expect: { x.hp: 80, a.mp: 2 }
    - expect_events: [{ type: action_failed, skill: flame, count: 1 }]

- name: A script reads units, teams and positions
  units:
    a: { team: left, like: dummy, stats: { mmp: 30 }, skills: [hit_1], resistances: { fire: 2 } }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - run: { a: a, b: x, script: 'cue("unit", #{ id: a.id, kind: a.kind, mp: a.max_of("mp"), fire: a.resistance("fire") });' }
    - run: { a: a, b: x, script: 'cue("can", #{ foe: a.can_use("hit_1", b), own: a.can_use("hit_1", a), unknown: a.can_use("hit_5") });' }
    - run: { a: b, script: 'cue("place", #{ rank: a.position.rank, team: a.position.team.id, front: a.team.position(1).unit });' }
    - run: { a: b, script: 'a.cue("line", a.team.units);' }
    - expect_events:
        - { type: cue, name: unit, data: { id: a, kind: a, mp: 30, fire: 2 } }
        - { type: cue, name: can, data: { foe: true, own: false, unknown: false } }
        - { type: cue, name: place, data: { rank: 2, team: left, front: a } }
        - { type: cue, name: line, holder: b, data: [a, b] }

- name: Damage from a verb can have an element, tags and a source, and an input can be read and used up
  units:
    a: { team: left, like: dummy, effects: [berserk] }
    x: { team: right, like: dummy, resistances: { ice: 2 } }
  steps:
    - set: { a.input.grade: 3 }
    - run: { a: a, b: x, script: 'b.damage(a.input("grade"), #{ element: "ice", tags: ["physical"] }); a.set_input("grade", 0);' }
    - run: { a: a, b: x, script: 'b.damage(a.input("grade"));' }
    - expect: { x.hp: 91 }

- name: Dice are neutral unless forced by name
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
    y: { team: right, like: dummy }
  steps:
    - run: { a: a, script: 'cue("dice", #{ roll: roll("die", 1, 5), pick: pick("victim", a.foes), chance: chance("luck", 1) });' }
    - force: { die: 5, victim: y, luck: false, poison: false }
    - run: { a: a, script: 'cue("dice", #{ roll: roll("die", 1, 5), pick: pick("victim", a.foes), chance: chance("luck", 99) });' }
    - run: { a: a, script: 'a.apply("poison", #{ chance: 50 });' }
    - expect_events:
        - { type: cue, data: { roll: 3, pick: x, chance: true } }
        - { type: cue, data: { roll: 5, pick: y, chance: false } }
        - { type: effect_resisted, immune: false }

- name: A script ends the battle as a draw once the action is over
  skills:
    parley: { effects: [run: "end_battle();", damage: { formula: 5 }] }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - use: { user: a, skill: parley, target: x }
    - expect: { outcome: draw, x.hp: 95 }

- name: A team lists its units front rank first
  units:
    a: { team: left, like: dummy }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - run: { a: b, script: 'a.move_to(1); cue("line", a.team.units);' }
    - expect_events: [{ type: cue, name: line, data: { in_order: [b, a] } }]
    - expect_none: [{ type: cue, name: line, data: { in_order: [a, b] } }]
