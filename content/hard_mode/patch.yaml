set:
  units.golem.stats.mhp: 1800
  effects.poison.params.percent: 15

replace:
  units.imp.ai.weighted: { fire: 70, hinder: 30 }

# Every unit is like `fighter`, so all of them lose the skill.
remove:
  - units.fighter.skills.halt
  - units.fighter.ai.weighted.halt
  - skills.halt

add:
  units.golem.skills: [quake]
  units.golem.ai.weighted.quake: 20
