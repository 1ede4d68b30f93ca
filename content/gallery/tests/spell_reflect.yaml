- name: A spell bounces once, helpful or not
  units:
    a: { team: left, like: dummy, effects: [spell_reflect], pools: { hp: 50 } }
    x: { team: right, like: dummy, effects: [spell_reflect] }
  steps:
    - use: { user: x, skill: fire_30, target: a }
    - expect: { x.hp: 70, a.hp: 50 }
    - use: { user: a, skill: heal_20, target: a }
    - expect: { x.hp: 90, a.hp: 50 }
