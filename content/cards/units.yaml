wanderer:
  stats: { mhp: 50, spd: 2, max_energy: 3, hand_size: 5 }
  skills: [cut, brace, crack_open, wide_arc, shield_rush, whetstone, quick_study, salvage]
  effects:
    - energy_refill
    - effect: deck
      params:
        cards: [cut, cut, cut, cut, brace, brace, brace, brace, crack_open, wide_arc, shield_rush, whetstone, quick_study, salvage]
  ai:
    rules:
      - { skill: quick_study }
      - { skill: whetstone }
      - { skill: cut, when: 'b.hp + block_of(b) <= skill_param("cut", "damage")' }
      - { skill: crack_open, when: '!b.has("exposed")', lowest: b.hp }
      - { skill: wide_arc, when: "a.foes.len() > 1" }
      - { skill: brace, when: "threat(a) > block_of(a)" }
      - { skill: shield_rush, when: "block_of(a) >= 5", lowest: b.hp }
      - { skill: cut, lowest: b.hp }
      - { skill: salvage, when: 'a.energy > 0 && option == "cut"' }
      - { skill: wide_arc }

monster:
  abstract: true
  stats: { spd: 1 }
  shows_intent: true

cellar_rat:
  like: monster
  stats: { mhp: 24 }
  skills: [gnaw, hunker]
  ai:
    weighted: { gnaw: 3, hunker: 1 }

kiln_golem:
  like: monster
  stats: { mhp: 94 }
  skills: [crush, thrash, stoke]
  ai:
    rules:
      - { skill: stoke, when: "battle.round % 3 == 1" }
    weighted: { crush: 1, thrash: 1 }
