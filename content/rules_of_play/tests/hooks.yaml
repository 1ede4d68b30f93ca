- name: The clock's hooks fire for each unit covered, or with `any` once
  scheduler: { rounds: { speed: spd } }
  units:
    a: { team: left, like: dummy, effects: [diary] }
    x: { team: right, like: dummy }
    y: { team: right, like: dummy }
  steps:
    - apply: { effect: diary, target: "team:right" }
    - turn: a
    - use: { user: a, skill: hit_1, target: x }
    - rounds: 1
    - expect_events:
        - { type: cue, name: battle_began, data: a }
        - { type: cue, name: round_began, data: { round: 1, unit: x } }
        - { type: cue, name: turn_ended, data: { acted: true, moved: false, skipped: false, turn: 1, actor: a } }
        - { type: cue, name: round_ended, count: 3 }
        - { type: cue, name: any_round_ended, count: 2 }
    - run: { a: a, script: 'end_battle(a.team);' }
    - expect: { winner: left }
    - expect_events: [{ type: cue, name: battle_ended, data: left, count: 3 }]

- name: Each will-event can be cancelled
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, pools: { hp: 50 } }
    y: { team: right, like: dummy }
  steps:
    - run: { a: x, script: 'for what in ["healing", "action", "hit", "change", "shift"] { a.apply("veto", #{ params: #{ what: what } }); }' }
    - use: { user: a, skill: hit_10, target: x }
    - use: { user: x, skill: hit_10, target: a }
    - run: { a: x, script: 'a.heal(5); a.hp -= 5; a.move_to(2);' }
    - expect: { a.hp: 100, x.hp: 50, x.rank: 1 }
    - expect_events:
        - { type: cancelled, what: hit }
        - { type: cancelled, what: action }
        - { type: cancelled, what: healing }
        - { type: cancelled, what: change }
        - { type: cancelled, what: shift }

- name: A cancelled revival leaves the unit down, and a cancelled ending goes on once the veto ends
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: veto, target: field, params: { what: revival } }
    - apply: { effect: veto, target: field, params: { what: ending } }
    - run: { a: a, b: x, script: 'b.knock_out(); b.revive(10);' }
    - expect: { x.alive: false, outcome: null }
    - remove: { effect: veto, target: field }
    - play: 1
    - expect: { winner: left }

- name: Buffs can be kept from a dispel and a theft, but not from expiry
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: might, target: x, ticks: 2 }
    - apply: { effect: veto, target: x, params: { what: removal } }
    - run: { a: a, b: x, script: 'cue("dispelled", b.remove_tagged("buff"));' }
    - use: { user: a, skill: buff_steal, target: x }
    - expect: { x.effects.might: 1, a.effects: [] }
    - ticks: 2
    - expect_events:
        - { type: cue, name: dispelled, data: 0 }
        - { type: effect_removed, effect: might, reason: expired }

- name: Healing and revival take modifiers
  units:
    a: { team: left, like: dummy, effects: [blessed], stats: { mmp: 9 }, pools: { mp: 0 } }
    b: { team: left, like: dummy, pools: { hp: 60 } }
    x: { team: right, like: dummy }
  steps:
    - use: { user: a, skill: heal_30, target: b }
    - expect: { b.hp: 100, a.mp: 4 }
    - apply: { effect: diary, target: a }
    - run: { a: b, b: a, script: 'b.knock_out(); b.revive(10);' }
    - expect_events: [{ type: cue, name: did_revive, data: 20 }]

- name: A move can be shortened, and those who make room hear of it
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, effects: [anchor] }
    y: { team: right, like: dummy, effects: [diary] }
    z: { team: right, like: dummy }
  steps:
    - apply: { effect: knockback, target: x, params: { ranks: 2 } }
    - expect: { x.rank: 2, z.rank: 3 }
    - expect_events: [{ type: cue, name: did_move, data: { from: 2, to: 1 } }]

- name: Will-change sees damage and assignment, and not a direct loss
  units:
    a: { team: left, like: dummy, effects: [sturdy] }
    b: { team: left, like: dummy, effects: [sturdy] }
    c: { team: left, like: dummy, effects: [sturdy] }
    x: { team: right, like: dummy }
  steps:
    - run: { a: a, b: b, script: 'a.damage(500); b.hp = 0;' }
    - run: { a: c, script: 'a.lose("hp", 500);' }
    - expect: { a.hp: 1, b.hp: 1, c.alive: false }

- name: The pack's own pool has both hooks
  units:
    a: { team: left, like: dummy, effects: [fury] }
    x: { team: right, like: dummy }
  steps:
    - use: { user: x, skill: hit_10, target: a }
    - expect: { a.rage: 20 }
    - run: { a: a, script: 'a.gain("rage", 5); a.damage(3, #{ pool: "rage" }); a.heal(1, #{ pool: "rage" });' }
    - expect: { a.rage: 24, a.hp: 90 }

- name: Queries change resistances, immunities, tags and known skills
  units:
    a: { team: left, like: dummy, tags: [steel], skills: [hit_1, ice_10], pools: { hp: 50 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: salamander, target: a }
    - use: { user: x, skill: fire_20, target: a }
    - apply: { effect: poison, target: a }
    - expect: { a.hp: 70, a.effects: [salamander], a.tags: [rock], a.skills: [hit_1, fire_10], a.resistance.fire: -1 }

- name: A script grants an ordinary turn to a unit that is not ready
  units:
    a: { team: left, like: dummy, effects: [eager] }
    x: { team: right, like: dummy }
  steps:
    - turn: a
    - end_turn: {}
    - expect: { tick: 5, a.ctr: -50 }

- name: A script skips a turn, or has it paid for as a move
  scheduler: { ctr: { speed: spd, threshold: 100, move_cost: 30 } }
  units:
    a: { team: left, like: dummy, effects: [paralysis], skills: [hit_10] }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - force: { seize: [true, false] }
    - act: a
    - act: a
    - end_turn: {}
    - expect: { x.hp: 90, a.ctr: -30 }
    - expect_events: [{ type: turn_skipped, cause: paralysis, turn: 1 }]

- name: A script waits in place of a command, or hands it to the AI
  units:
    a: { team: left, like: dummy, skills: [hit_1, hit_50], ai: { weighted: { hit_1: 1 } } }
    x: { team: right, like: dummy, stats: { spd: 0 } }
  steps:
    - apply: { effect: orders, target: a, params: { how: wait } }
    - choose: { user: a, skill: hit_50, target: x }
    - act: a
    - expect: { x.hp: 100 }
    - expect_events:
        - { type: cue, name: by_host, data: true }
        - { type: waited, unit: a }
    - remove: { effect: orders, target: a }
    - apply: { effect: orders, target: a, params: { how: ai } }
    - turn: a
    - choose: { user: a, skill: hit_50, target: x }
    - act: a
    - expect: { x.hp: 99 }

- name: A script swaps an action's skill and target
  units:
    a: { team: left, like: dummy, effects: [fumble] }
    b: { team: left, like: dummy, pools: { hp: 50 } }
    x: { team: right, like: dummy }
  steps:
    - use: { user: a, skill: fire_30, target: x }
    - expect: { x.hp: 100, b.hp: 45 }

- name: An effect's end is heard with the instance, the reason and who did it
  units:
    a: { team: left, like: dummy, effects: [diary] }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: herald, target: a, stacks: 4 }
    - remove: { effect: herald, target: a, source: x }
    - expect_events:
        - { type: cue, name: farewell, data: [herald, removed, x] }
        - { type: cue, name: lost, data: { effect: herald, stacks: 4 } }

- name: A script decides who counts as standing
  units:
    a: { team: left, like: dummy, effects: [mascot] }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - use: { user: x, skill: hit_10, target: b }
    - expect: { outcome: null }
    - run: { a: x, b: b, script: 'b.knock_out();' }
    - expect: { winner: right, a.alive: true }

- name: Two guards do not pass a hit back and forth for ever
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, effects: [martyr] }
    y: { team: right, like: dummy, effects: [martyr] }
  steps:
    - use: { user: a, skill: hit_10, target: x }
    - expect_events: [{ type: damage, count: 1 }]

- name: The fallen neither stand nor can act, unless a script counts them in
  units:
    a: { team: left, like: dummy }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - run: { a: b, script: 'a.knock_out();' }
    - expect: { b.standing: false, b.can_act: false }
    - apply: { effect: ashes, target: a }
    - run: { a: a, script: 'a.knock_out();' }
    - ticks: 2
    - expect: { a.alive: false, a.standing: true, outcome: null }
    - ticks: 1
    - expect: { a.hp: 50, a.standing: true, a.can_act: true, outcome: null }
    - apply: { effect: ashes, target: a }
    - run: { a: a, script: 'a.knock_out();' }
    - remove: { effect: ashes, target: a }
    - expect: { winner: right }
