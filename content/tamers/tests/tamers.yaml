- name: Both of a creature's types count
  encounter: rivals
  steps:
    - expect:
        slagmole.resistance.tide: 4
        slagmole.resistance.leaf: 1
        reefback.resistance.flame: 0.25
        thistlepup.resistance.flame: 2
    - use: { user: slagmole, skill: boulder_toss }
    # 26 x 12 / 9 x 4 is 138, and Cindrake has 64 HP.
    - expect_events: [{ type: damage, target: cindrake, resistance: 4, to: 0 }]

- name: A switch goes before the quickest move, which hits the creature that came in
  encounter: rivals
  steps:
    - choose: { user: cindrake, skill: wind_dart, target: slagmole }
    - choose: { user: slagmole, skill: switch, target: bogbloom }
    - act: slagmole
    - act: cindrake
    # 16 x 12 / 11 x 2 is 34.
    - expect: { slagmole.reserve: true, slagmole.hp: 76, bogbloom.rank: 1, bogbloom.hp: 40 }

- name: Shards hurt each creature that comes in, by its weakness to stone
  encounter: rivals
  steps:
    - use: { user: slagmole, skill: strew_shards }
    - expect: { cindrake.hp: 64, slagmole.usable: [ember_spit, boulder_toss, switch] }
    - use: { user: cindrake, skill: switch, target: reefback }
    - use: { user: reefback, skill: switch, target: cindrake }
    - use: { user: slagmole, skill: switch, target: squallfin }
    # An eighth of 80 halved, and an eighth of 64 times 4. The rival's side has no shards.
    - expect: { reefback.hp: 75, cindrake.hp: 32, squallfin.hp: 66 }

- name: The player is asked who replaces the fallen
  units:
    cindrake: { team: player, like: cindrake, pools: { hp: 1 } }
    reefback: { team: player, like: reefback, reserve: true }
    thistlepup: { team: player, like: thistlepup, reserve: true }
    gull: { team: rival, stats: { mhp: 50, atk: 10, def: 10 }, skills: [wind_dart] }
  host_teams: [player]
  steps:
    - command: { unit: cindrake, skill: ember_spit, target: gull }
    - expect: { question: replacement }
    - answer: thistlepup
    - expect: { thistlepup.rank: 1, cindrake.reserve: true, outcome: null }

- name: The AI replaces the fallen with the best match for the foe
  encounter: rivals
  steps:
    - use: { user: cindrake, skill: switch, target: reefback }
    - set: { slagmole.hp: 1 }
    - use: { user: reefback, skill: undertow }
    - expect: { bogbloom.reserve: false, squallfin.reserve: true }

- name: A replacement that falls to shards is replaced in turn, and the last to fall loses
  encounter: rivals
  steps:
    - apply: { effect: shards, target: "team:rival" }
    - set: { slagmole.hp: 1, squallfin.hp: 1, bogbloom.hp: 10 }
    - force: { replacement: squallfin }
    - use: { user: cindrake, skill: wind_dart }
    - expect: { squallfin.alive: false, bogbloom.rank: 1, bogbloom.hp: 1, outcome: null }
    - use: { user: cindrake, skill: wind_dart }
    - expect: { winner: player }

- name: Each move has its own PP, which a miss spends and the bench does not restore
  encounter: rivals
  steps:
    - force: { accuracy: [false, false, false] }
    - use: { user: slagmole, skill: boulder_toss }
    - use: { user: slagmole, skill: boulder_toss }
    - use: { user: slagmole, skill: switch, target: bogbloom }
    - use: { user: bogbloom, skill: switch, target: slagmole }
    - use: { user: slagmole, skill: boulder_toss }
    - expect: { slagmole.usable: [ember_spit, strew_shards, switch] }

- name: A creature with no PP left has only its last gasp
  skills:
    peck: { like: move, script: { effect: pp, params: { uses: 1 } } }
  units:
    chick: { team: player, stats: { mhp: 40, atk: 10 }, skills: [peck, last_gasp] }
    post: { team: rival, stats: { mhp: 40, def: 10 } }
  steps:
    - expect: { chick.usable: [peck] }
    - use: { user: chick, skill: peck }
    - expect: { chick.usable: [last_gasp] }
    - use: { user: chick, skill: last_gasp }
    - expect: { post.hp: 28, chick.hp: 30 }

- name: The AI switches out of a bad match
  encounter: rivals
  steps:
    - play: 2
    - expect_events: [{ type: action, unit: cindrake, skill: switch, targets: [reefback] }]

- name: The rivals' match is even
  encounter: rivals
  steps:
    - simulate: { battles: 100, expect: { win_percent.player: [35, 65] } }
