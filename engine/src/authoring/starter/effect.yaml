- name: The holder of $ID loses HP as its turn begins
  units:
    hero: { team: heroes, stats: { $STATS }, pools: { hp: $HP } }
    foe: { team: monsters, stats: { $STATS }, pools: { hp: $HP } }
  steps:
    - apply: { effect: $ID, target: hero }
    - turn: hero
    - expect: { hero.hp: $LEFT, foe.hp: $HP }
