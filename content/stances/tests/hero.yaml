# The machine steps every 0.05 s.

- name: The first state is the initial one, and it stays with no input
  encounter: practice
  steps:
    - seconds: 1
    - expect: { hero.effects.stance.state: idle }
    - expect_events: [{ type: state_changed, from: null, to: idle }, { type: state_changed, count: 1 }]

- name: The hero runs while a direction is held, and the new state updates on the step that enters it
  encounter: practice
  steps:
    - set: { hero.input.direction: -1 }
    - seconds: 0.5
    - expect: { hero.effects.stance.state: run, hero.effects.stance.x: -10 }
    - set: { hero.input.direction: 0 }
    - seconds: 0.05
    - expect: { hero.effects.stance.state: idle, hero.effects.stance.x: -10 }

- name: A jump begins with a crouch of 0.1 s that cannot be cancelled
  encounter: practice
  steps:
    - set: { hero.input.jump: true }
    - seconds: 0.05
    - set: { hero.input.jump: false, hero.input.attack: true }
    - seconds: 0.1
    - set: { hero.input.attack: false }
    - seconds: 1
    - expect_events:
        - { type: state_changed, from: idle, to: crouch, tick: 0.05 }
        - { type: state_changed, from: crouch, to: in_air, tick: 0.15 }
        - { type: cue, name: dust, tick: 0.75 }
        - { type: state_changed, from: in_air, to: idle, tick: 0.75 }
    - expect_none: [{ type: action }]

- name: An attack strikes once, and locks input for 0.75 s
  encounter: practice
  steps:
    - set: { hero.input.attack: true }
    - seconds: 0.05
    - set: { hero.input.attack: false, hero.input.jump: true, hero.input.direction: 1 }
    - seconds: 0.7
    - expect: { hero.effects.stance.state: attack, hero.effects.stance.x: 0, dummy.hp: 976 }
    - seconds: 0.05
    - expect: { hero.effects.stance.state: idle }

- name: A step makes at most one change
  encounter: practice
  steps:
    - set: { hero.input.attack: true }
    - seconds: 1
    - expect_events:
        - { type: state_changed, to: attack, tick: 0.05 }
        - { type: state_changed, to: idle, tick: 0.8 }
        - { type: state_changed, to: attack, tick: 0.85 }

- name: A blow passes under a hero in the air, but not a crouching one
  units:
    hero: { team: heroes, like: hero }
    zombie: { team: monsters, stats: { mhp: 10, atk: 14 } }
  steps:
    - set: { hero.input.jump: true }
    - seconds: 0.1
    - use: { user: zombie, skill: knife, target: hero }
    - seconds: 0.1
    - use: { user: zombie, skill: knife, target: hero }
    - expect_events: [{ type: damage, amount: 10, tick: 0.1 }, { type: missed, tick: 0.2 }]
