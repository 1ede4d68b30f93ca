# A stat is a formula on the level, or a table that runs in straight lines between its points.
# The AI takes the first rule that fits, so each list goes from emergencies to habits.

hero:
  abstract: true
  stats: { level: 1 }
  effects: [growth]

torva:
  like: hero
  description: A lock-keeper whose shield was once a sluice gate.
  stats:
    mhp: "70 + 18 * a.level"
    mmp: "8 + 2 * a.level"
    atk: "12 + 2 * a.level"
    def: "14 + 3 * a.level"
    res: "8 + 2 * a.level"
    spd: "7 + a.level"
  skills:
    - attack
    - { skill: shield_bash, when: a.level >= 3 }
    - { skill: rally, when: a.level >= 12 }
    - defend
    - potion
    - ether
    - salts
    - flee
  ai:
    rules:
      - { skill: shield_bash, when: "b.charging != ()" }
      - { skill: defend, when: facing_wind_up(a) }
      - { skill: salts }
      - { skill: potion, when: hp_percent(b) < 30, lowest: hp_percent(b) }
      - { skill: rally, when: 'facing_boss(a) && !a.has("atk_up") && a.mp >= 20' }
      - { skill: attack, when: "!in_back_row(b)", lowest: b.hp }

kessit:
  like: hero
  description: An eel-catcher, quick with two knives.
  stats:
    mhp: "56 + 14 * a.level"
    mmp: "8 + 2 * a.level"
    atk: { by: level, values: { 1: 16, 11: 41, 20: 59 } }
    def: "10 + 2 * a.level"
    res: "8 + 2 * a.level"
    spd: "12 + 1.5 * a.level"
  skills:
    - attack
    - { skill: twin_cut, when: a.level >= 2 }
    - { skill: knife_fan, when: a.level >= 10 }
    - defend
    - potion
    - ether
    - salts
    - flee
  ai:
    rules:
      - { skill: defend, when: facing_wind_up(a) && hp_percent(a) < 50 }
      - { skill: salts }
      - { skill: flee, when: a.allies.len() == 1 }
      - { skill: potion, when: hp_percent(b) < 30, lowest: hp_percent(b) }
      - { skill: knife_fan, when: a.foes.len() >= 3 }
      - { skill: twin_cut, when: "b.charging != ()" }
      - { skill: twin_cut, when: "!facing_boss(a) && !in_back_row(b) && b.hp > a.atk && a.mp > a.mmp / 2" }
      - { skill: attack, when: "!in_back_row(b)", lowest: b.hp }

ondrel:
  like: hero
  description: A lamplighter who no longer needs matches.
  stats:
    mhp: "44 + 11 * a.level"
    mmp: { by: level, values: { 1: 18, 11: 58, 20: 112 } }
    atk: "8 + 1.5 * a.level"
    def: "8 + 2 * a.level"
    mag: { by: level, values: { 1: 16, 11: 41, 20: 68 } }
    res: "12 + 3 * a.level"
    spd: "10 + a.level"
  skills:
    - attack
    - cinder
    - { skill: rime, when: a.level >= 3 }
    - { skill: wildfire, when: a.level >= 7 }
    - { skill: sunfall, when: a.level >= 18 }
    - defend
    - potion
    - ether
    - salts
    - flee
  ai:
    rules:
      - { skill: defend, when: facing_wind_up(a) && hp_percent(a) < 50 }
      - { skill: salts }
      - { skill: flee, when: a.allies.len() == 1 }
      - { skill: ether, when: "facing_boss(a) && b.mag > 0 && b.mp < 4" }
      - { skill: sunfall, when: a.foes.len() >= 3 }
      - { skill: wildfire, when: a.foes.len() >= 4 && a.mp > a.mmp / 2 }
      - { skill: rime, when: 'b.resistance("frost") > 1' }
      - { skill: cinder, when: 'b.resistance("fire") > 1' }
      - { skill: cinder, when: 'b.resistance("fire") == 1 && (facing_boss(a) || a.mp > a.mmp / 2)', lowest: b.hp }
      - { skill: attack, when: "!in_back_row(b)", lowest: b.hp }

pim:
  like: hero
  description: The last novice of the drowned abbey.
  stats:
    mhp: "48 + 12 * a.level"
    mmp: "12 + 3 * a.level"
    atk: "8 + 1.5 * a.level"
    def: "10 + 2 * a.level"
    mag: "12 + 2 * a.level"
    res: "12 + 3 * a.level"
    spd: "9 + a.level"
  skills:
    - attack
    - mend
    - { skill: glimmer, when: a.level >= 4 }
    - { skill: soft_rain, when: a.level >= 8 }
    - { skill: recall, when: a.level >= 15 }
    - defend
    - potion
    - ether
    - salts
    - flee
  ai:
    rules:
      - { skill: defend, when: facing_wind_up(a) }
      - { skill: recall }
      - { skill: salts }
      - { skill: flee, when: a.allies.len() == 1 }
      - { skill: soft_rain, when: "a.allies.filter(|ally| hp_percent(ally) < 60).len() >= 3" }
      - { skill: mend, when: hp_percent(b) < 50, lowest: hp_percent(b) }
      - { skill: ether, when: b == a && a.mp < 4 }
      - { skill: potion, when: hp_percent(b) < 40, lowest: hp_percent(b) }
      - { skill: glimmer, when: 'b.resistance("light") > 1 && a.mp > a.mmp / 2', lowest: b.hp }
      - { skill: attack, when: "!in_back_row(b)", lowest: b.hp }
