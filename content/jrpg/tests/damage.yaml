# The formula on final stats, times the element. Defence above twice the attack gives 0, never less.

- name: Attack 20 against defence 10, by element and with defence down
  units:
    a: { team: heroes, stats: { mhp: 1, atk: 20 } }
    b: { team: monsters, stats: { mhp: 1000, def: 10 }, resistances: frozen }
  params: &pins { def_down: { rate: 0.75 } }
  skills: &skills
    each_element:
      effects:
        - damage: { formula: &blow "a.atk * 4 - b.def * 2" }
        - damage: { formula: *blow, element: fire }
        - damage: { formula: *blow, element: ice }
        - damage: { formula: *blow, element: water }
        - damage: { formula: *blow, element: lightning }
        - damage: { formula: *blow, element: wind }
  steps:
    - use: { user: a, skill: each_element }
    - expect: { b.def: 10 }
    - expect_events: [
        { type: damage, element: physical, amount: 60 }, { type: damage, element: fire, amount: 120 },
        { type: damage, element: ice, amount: 0 }, { type: damage, element: water, amount: 30 },
        { type: damage, element: lightning, amount: 60 }, { type: damage, element: wind, amount: 60 },
      ]
    - apply: { effect: def_down, target: b }
    - forget_events
    - use: { user: a, skill: each_element }
    - expect: { b.def: 7 }
    - expect_events: [
        { type: damage, element: physical, amount: 66 }, { type: damage, element: fire, amount: 132 },
        { type: damage, element: ice, amount: 0 }, { type: damage, element: water, amount: 33 },
        { type: damage, element: lightning, amount: 66 }, { type: damage, element: wind, amount: 66 },
      ]

- name: Attack 25 against defence 15, by element and with defence down
  units:
    a: { team: heroes, stats: { mhp: 1, atk: 25 } }
    b: { team: monsters, stats: { mhp: 1000, def: 15 }, resistances: frozen }
  params: *pins
  skills: *skills
  steps:
    - use: { user: a, skill: each_element }
    - expect: { b.def: 15 }
    - expect_events: [
        { type: damage, element: physical, amount: 70 }, { type: damage, element: fire, amount: 140 },
        { type: damage, element: ice, amount: 0 }, { type: damage, element: water, amount: 35 },
        { type: damage, element: lightning, amount: 70 }, { type: damage, element: wind, amount: 70 },
      ]
    - apply: { effect: def_down, target: b }
    - forget_events
    - use: { user: a, skill: each_element }
    - expect: { b.def: 11 }
    - expect_events: [
        { type: damage, element: physical, amount: 78 }, { type: damage, element: fire, amount: 156 },
        { type: damage, element: ice, amount: 0 }, { type: damage, element: water, amount: 39 },
        { type: damage, element: lightning, amount: 78 }, { type: damage, element: wind, amount: 78 },
      ]

- name: Attack 13 against defence 21, by element and with defence down
  units:
    a: { team: heroes, stats: { mhp: 1, atk: 13 } }
    b: { team: monsters, stats: { mhp: 1000, def: 21 }, resistances: frozen }
  params: *pins
  skills: *skills
  steps:
    - use: { user: a, skill: each_element }
    - expect: { b.def: 21 }
    - expect_events: [
        { type: damage, element: physical, amount: 10 }, { type: damage, element: fire, amount: 20 },
        { type: damage, element: ice, amount: 0 }, { type: damage, element: water, amount: 5 },
        { type: damage, element: lightning, amount: 10 }, { type: damage, element: wind, amount: 10 },
      ]
    - apply: { effect: def_down, target: b }
    - forget_events
    - use: { user: a, skill: each_element }
    - expect: { b.def: 15 }
    - expect_events: [
        { type: damage, element: physical, amount: 22 }, { type: damage, element: fire, amount: 44 },
        { type: damage, element: ice, amount: 0 }, { type: damage, element: water, amount: 11 },
        { type: damage, element: lightning, amount: 22 }, { type: damage, element: wind, amount: 22 },
      ]

- name: Attack 10 against defence 20, by element and with defence down
  units:
    a: { team: heroes, stats: { mhp: 1, atk: 10 } }
    b: { team: monsters, stats: { mhp: 1000, def: 20 }, resistances: frozen }
  params: *pins
  skills: *skills
  steps:
    - use: { user: a, skill: each_element }
    - expect: { b.def: 20 }
    - expect_events: [
        { type: damage, element: physical, amount: 0 }, { type: damage, element: fire, amount: 0 },
        { type: damage, element: ice, amount: 0 }, { type: damage, element: water, amount: 0 },
        { type: damage, element: lightning, amount: 0 }, { type: damage, element: wind, amount: 0 },
      ]
    - apply: { effect: def_down, target: b }
    - forget_events
    - use: { user: a, skill: each_element }
    - expect: { b.def: 15 }
    - expect_events: [
        { type: damage, element: physical, amount: 10 }, { type: damage, element: fire, amount: 20 },
        { type: damage, element: ice, amount: 0 }, { type: damage, element: water, amount: 5 },
        { type: damage, element: lightning, amount: 10 }, { type: damage, element: wind, amount: 10 },
      ]

- name: Attack 5 against defence 30, by element and with defence down
  units:
    a: { team: heroes, stats: { mhp: 1, atk: 5 } }
    b: { team: monsters, stats: { mhp: 1000, def: 30 }, resistances: frozen }
  params: *pins
  skills: *skills
  steps:
    - use: { user: a, skill: each_element }
    - expect: { b.def: 30 }
    - expect_events: [
        { type: damage, element: physical, amount: 0 }, { type: damage, element: fire, amount: 0 },
        { type: damage, element: ice, amount: 0 }, { type: damage, element: water, amount: 0 },
        { type: damage, element: lightning, amount: 0 }, { type: damage, element: wind, amount: 0 },
      ]
    - apply: { effect: def_down, target: b }
    - forget_events
    - use: { user: a, skill: each_element }
    - expect: { b.def: 22 }
    - expect_events: [
        { type: damage, element: physical, amount: 0 }, { type: damage, element: fire, amount: 0 },
        { type: damage, element: ice, amount: 0 }, { type: damage, element: water, amount: 0 },
        { type: damage, element: lightning, amount: 0 }, { type: damage, element: wind, amount: 0 },
      ]
