- name: An encounter starts with effects on the field, a team and a position
  encounter: outpost
  steps:
    - expect: { raider.atk: 21, sentry.atk: 31, "sentry#2.atk": 131, field.effects: [bonus], "team:keepers.effects": [bonus] }
    - run: { a: sentry, script: 'a.move_to(2);' }
    - expect: { sentry.atk: 131, "sentry#2.atk": 31 }

- name: Prefixes hear allies, foes and anyone
  units:
    a: { team: left, like: dummy, effects: [lookout] }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - run: { a: x, script: 'for unit in battle.units { unit.damage(1); }' }
    - expect_events:
        - { type: cue, name: ally, data: [a, b] }
        - { type: cue, name: foe, data: [a, x] }
        - { type: cue, name: ally, count: 1 }
        - { type: cue, name: foe, count: 1 }
        - { type: cue, name: any, count: 3 }

- name: Auras reach allies, foes and everyone, and go with their holder
  units:
    a: { team: left, like: dummy, effects: [warlord], stats: { atk: 10 } }
    b: { team: left, like: dummy, stats: { atk: 10 } }
    x: { team: right, like: dummy, stats: { atk: 10 } }
  steps:
    - expect: { a.atk: 10, b.atk: 15, x.atk: 5, a.def: 1, x.def: 1 }
    - run: { a: a, script: 'a.knock_out();' }
    - expect: { b.atk: 10, x.atk: 10, x.def: 0 }
    - run: { a: b, b: a, script: 'b.revive(1);' }
    - expect: { b.atk: 15, x.atk: 5 }

- name: A script puts effects on a position, a team and the field, and moves one between them
  units:
    a: { team: left, like: dummy }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - run: { a: a, script: 'a.team.position(2).apply("bonus"); a.team.apply("herald"); battle.apply("mending");' }
    - expect: { a.atk: 0, b.atk: 10, "team:left.effects": [herald], field.effects: [mending] }
    - run: { a: b, script: 'a.position.effect("bonus").transfer(battle); a.team.remove_all();' }
    - expect: { a.atk: 10, x.atk: 10, "position:left:2.effects": [], "team:left.effects": [] }

- name: A team's pulse reaches each of its living units
  units:
    a: { team: left, like: dummy, pools: { hp: 50 } }
    b: { team: left, like: dummy, pools: { hp: 50 } }
    x: { team: right, like: dummy, pools: { hp: 50 } }
  steps:
    - apply: { effect: mending, target: "team:left" }
    - ticks: 10
    - expect: { a.hp: 60, b.hp: 60, x.hp: 50 }

- name: A skill's script hears its own skill and the clock, and is no status
  skills:
    smash: { like: hit_20, script: { effect: cooldown, params: { turns: 1 } } }
  units:
    a: { team: left, like: dummy, skills: [hit_1, smash] }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - turn: a
    - use: { user: a, skill: smash, target: x }
    - run: { a: a, script: 'a.remove_all();' }
    - turn: a
    - expect: { a.usable: [hit_1], a.effects: [], a.menu.smash.barred: "barred by cooldown: cooling down" }
    - use: { user: a, skill: hit_1, target: x }
    - turn: a
    - expect: { a.usable: [hit_1, smash] }

- name: A suspended aura stops at once, and comes back
  units:
    a: { team: left, like: dummy }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: ally_aura, target: a }
    - apply: { effect: suppression, target: a, ticks: 1, params: { how: mute } }
    - use: { user: x, skill: hit_20, target: b }
    - ticks: 1
    - use: { user: x, skill: hit_20, target: b }
    - expect: { b.hp: 65 }

- name: A position's timer counts the turns of whoever stands there
  units:
    a: { team: left, like: dummy, stats: { spd: 50 } }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - apply: { effect: bonus, target: "position:left:2", turns: 1 }
    - ticks: 9
    - expect: { b.atk: 10 }
    - ticks: 1
    - expect: { b.atk: 0 }
