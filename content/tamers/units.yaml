creature:
  abstract: true
  effects: [tamed]

cindrake:
  like: creature
  tags: [flame, gale]
  stats: { mhp: 64, atk: 12, def: 9, spd: 14 }
  skills: [ember_spit, wind_dart, switch, last_gasp]
  ai:
    rules:
      - &retreat
        skill: switch
        when: "matchup(a, a.foes[0]) < 0 && matchup(b, a.foes[0]) > 0"
        lowest: "-matchup(b, a.foes[0])"
        chance: 60
      - { skill: ember_spit, when: 'b.resistance("flame") >= b.resistance("gale")' }
      - { skill: wind_dart }
      - { skill: ember_spit }

reefback:
  like: creature
  tags: [tide, stone]
  stats: { mhp: 80, atk: 11, def: 13, spd: 6 }
  skills: [undertow, boulder_toss, strew_shards, switch, last_gasp]
  ai:
    rules:
      - *retreat
      - { skill: strew_shards }
      - { skill: boulder_toss, when: 'b.resistance("stone") > b.resistance("tide")' }
      - { skill: undertow }
      - { skill: boulder_toss }

thistlepup:
  like: creature
  tags: [leaf]
  stats: { mhp: 76, atk: 13, def: 11, spd: 10 }
  skills: [sap_lash, boulder_toss, switch, last_gasp]
  ai:
    rules:
      - *retreat
      - { skill: boulder_toss, when: 'b.resistance("stone") > b.resistance("leaf")' }
      - { skill: sap_lash }
      - { skill: boulder_toss }

slagmole:
  like: creature
  tags: [flame, stone]
  stats: { mhp: 76, atk: 12, def: 12, spd: 7 }
  skills: [ember_spit, boulder_toss, strew_shards, switch, last_gasp]
  ai:
    rules:
      - *retreat
      - { skill: strew_shards }
      - { skill: boulder_toss, when: 'b.resistance("stone") > b.resistance("flame")' }
      - { skill: ember_spit }
      - { skill: boulder_toss }

squallfin:
  like: creature
  tags: [tide, gale]
  stats: { mhp: 66, atk: 11, def: 10, spd: 13 }
  skills: [undertow, wind_dart, switch, last_gasp]
  ai:
    rules:
      - *retreat
      - { skill: undertow, when: 'b.resistance("tide") >= b.resistance("gale")' }
      - { skill: wind_dart }
      - { skill: undertow }

bogbloom:
  like: creature
  tags: [leaf, tide]
  stats: { mhp: 74, atk: 10, def: 11, spd: 8 }
  skills: [sap_lash, undertow, switch, last_gasp]
  ai:
    rules:
      - *retreat
      - { skill: undertow, when: 'b.resistance("tide") >= b.resistance("leaf")' }
      - { skill: sap_lash }
      - { skill: undertow }
