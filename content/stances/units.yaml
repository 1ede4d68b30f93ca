# With no speed it gets no turns: its state machine is all that it does.
hero:
  stats: { mhp: 100, atk: 24, def: 4 }
  effects: [stance]

# The same, with a script at the controls.
demo_hero:
  like: hero
  name: Hero
  effects: [stance, autopilot]

zombie_king:
  stats: { mhp: 330, atk: 14, def: 4, spd: 40 }
  effects: [phase]
  skills: [swipe, raise_club, frenzy]
  ai:
    rules:
      - { skill: frenzy, when: 'a.effect("phase").state == "desperate"' }
      - { skill: raise_club, when: 'a.effect("phase").state == "angry"' }

dummy:
  stats: { mhp: 1000 }
