- name: Poison takes 15% of max HP
  units:
    hero: { team: heroes, stats: { mhp: 200, spd: 100 } }
    ogre: { team: monsters, stats: { mhp: 100, spd: 1 } }
  steps:
    - apply: { effect: poison, target: hero, turns: 3 }
    - turn: hero
    - expect: { hero.hp: 170 }

- name: The golem is tougher, and its quake hits every foe
  units:
    knight: { team: heroes, like: knight }
    mage: { team: heroes, like: mage }
    golem: { team: monsters, like: golem }
  steps:
    - use: { user: golem, skill: quake }
    - expect: { golem.hp: 1800, knight.hp: 1342, mage.hp: 928 }
