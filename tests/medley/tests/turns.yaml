- name: Two commands of a round are taken in one turn
  host_teams: [left]
  units:
    hero: { team: left, like: duellist }
    foe: { team: right, like: dummy }
  steps:
    - command: { unit: hero, skill: strike, target: foe }
    - expect: { foe.hp: 40 }
    - command: { unit: hero, skill: lunge, target: foe }
    - expect_events: [{ type: damage, amount: 10, turn: 1 }, { type: damage, amount: 15, turn: 1 }]
    - expect: { question: parry, hero.hp: 40 }
    - answer: halve
    - expect: { hero.hp: 35, hero.mp: 11, round: 2 }

- name: Under the counter a turn of two actions pays for both
  scheduler: { ctr: { speed: spd, threshold: 100, turn_cost: 10, action_cost: 20 } }
  units:
    hero: { team: left, like: duellist, stats: { spd: 50 } }
    foe: { team: right, like: dummy }
  steps:
    - turn: hero
    - use: { user: hero, skill: strike }
    - use: { user: hero, skill: herb }
    - expect: { actions_left: 1 }
    - use: { user: hero, skill: strike }
    - end_turn: {}
    - expect: { hero.ctr: 50, "team:left.herb": 1 }

- name: An option decides whom a skill reaches, and a step waits for its condition
  units: &trio
    hero: { team: left, like: duellist, pools: { mp: 2 } }
    front: { team: right, like: dummy }
    back: { team: right, like: dummy }
  steps:
    - expect: { hero.menu.wager.options: [1, 2] }
    - use: { user: hero, skill: wager, option: 1, target: front }
    - use: { user: hero, skill: wager, option: 2, target: back }
    - expect: { front.hp: 35, front.mp: 12, back.hp: 30, back.mp: 10 }

- name: A blow at a position goes to whoever has come to stand there
  units:
    hero: { team: left, like: dummy, skills: [lunge], stats: { spd: 90 } }
    front: { team: right, like: dummy }
    back: { team: right, like: dummy }
    spare: { team: right, like: dummy, reserve: true }
  steps:
    - choose: { user: hero, skill: lunge, target: back }
    - use: { user: back, skill: relieve, target: spare }
    - act: hero
    - expect: { front.hp: 40, back.hp: 40, spare.hp: 25 }

- name: A charge lands as a real action on the area that was named
  units: &cast
    mage: { team: left, like: dummy }
    front: { team: right, like: dummy }
    back: { team: right, like: dummy }
  steps:
    - use: { user: mage, skill: meteor, targets: [back] }
    - expect: { mage.mp: 7, mage.charging: meteor }
    - ticks: 1
    - expect: { back.hp: 40 }
    - ticks: 1
    - expect: { front.hp: 40, back.hp: 20, mage.mp: 7, mage.charging: null }
    - expect_events: [{ type: action, skill: meteor, reaction: false }]

- name: An interrupted or cured charge is lost with its cost
  units: *cast
  steps:
    - use: { user: mage, skill: meteor }
    - run: { a: mage, script: "a.interrupt();" }
    - use: { user: mage, skill: meteor }
    - remove: { tag: buff, target: mage }
    - ticks: 3
    - expect: { front.hp: 40, mage.mp: 2 }
    - expect_events: [{ type: interrupted, count: 2 }]

- name: Effects stand still in reserve, and the last to fall is replaced before the battle is judged
  units:
    hero: { team: left, like: duellist, pools: { hp: 1, mp: 0 } }
    spare: { team: left, like: duellist, reserve: true, effects: [{ effect: haste, rounds: 1 }, relief] }
    foe: { team: right, like: dummy }
  steps:
    - rounds: 2
    - expect: { spare.effects.haste.time_left: 1 }
    - use: { user: foe, skill: strike }
    - expect: { outcome: null, spare.rank: 1, hero.reserve: true, "team:left.herb": 3 }

- name: A fallen summon frees its position
  units: *cast
  steps:
    - use: { user: front, skill: call }
    - use: { user: mage, skill: strike, target: wisp }
    - use: { user: front, skill: call }
    - expect_events: [{ type: left, unit: wisp }, { type: joined, unit: wisp#2, rank: 3 }]

- name: A wasted action is paid for and does nothing
  units:
    mage: { team: left, like: mystic }
    foe: { team: right, like: dummy }
  steps:
    - force: { nerves: 2 }
    - use: { user: mage, skill: call }
    - expect: { mage.mp: 6 }
    - expect_none: [{ type: joined, unit: wisp }]

- name: A script picks who is next, and ends the round
  scheduler: { rounds: { speed: spd } }
  units:
    first: { team: left, like: dummy, stats: { spd: 9 } }
    last: { team: left, like: dummy, stats: { spd: 1 } }
    foe: { team: right, like: dummy, stats: { spd: 5 } }
  steps:
    - turn: first
    - use: { user: first, skill: urge }
    - turn: last
    - use: { user: last, skill: stall }
    - turn: first
    - expect: { round: 2, order: [first, last, first] }

- name: A new level brings its stats and its skills, and hits and costs follow it
  units: *trio
  steps:
    - set: { hero.mp: 12 }
    - use: { user: hero, skill: train }
    - expect: { hero.mhp: 50, hero.atk: 15, hero.menu.flurry.costs: { mp: 2 } }
    - use: { user: hero, skill: flurry, target: front }
    - expect_events: [{ type: damage, amount: 15, count: 2 }, { type: damage, amount: 10 }]

- name: A named outcome ends the battle
  units: *trio
  steps:
    - set: { hero.hp: 4 }
    - use: { user: hero, skill: flee }
    - expect: { ending: fled, winner: null }

- name: A move costs `move_cost` and is not the turn's act
  scheduler: { ctr: { speed: spd, threshold: 100, turn_cost: 10, move_cost: 5, action_cost: 20 } }
  skills:
    stride: { scope: self, moves: true }
  units:
    hero: { team: left, like: duellist, stats: { spd: 50 } }
    foe: { team: right, like: dummy }
  steps:
    - turn: hero
    - use: { user: hero, skill: stride }
    - expect: { actions_left: 1 }
    - end_turn: {}
    - expect_events: [{ type: turn_ended, acted: false, moved: true, ctr: 85 }]

- name: A charged area can be aimed where nobody stands yet
  skills:
    mortar: { like: meteor, options: [1, 3], reaches: b.rank == option }
  units: *cast
  steps:
    - use: { user: mage, skill: mortar, option: 3 }
    - use: { user: front, skill: call }
    - ticks: 2
    - expect: { front.hp: 40, back.hp: 40, wisp.alive: false }
