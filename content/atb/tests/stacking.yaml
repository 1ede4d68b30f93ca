# What applying an effect again does, under each policy.

- name: By default the longest timer wins and strength does not stack
  units: &trio
    hero: { team: heroes, stats: { mhp: 100, atk: 20, def: 20, spd: 40 }, pools: { hp: 50 } }
    imp: { team: monsters, stats: { mhp: 100 }, pools: { hp: 50 } }
    bat: { team: monsters, stats: { mhp: 100 }, pools: { hp: 50 } }
  params: { def_down: { rate: 0.75 } }
  steps:
    - apply: { effect: def_down, target: hero, seconds: 10 }
    - seconds: 2
    - apply: { effect: def_down, target: hero, seconds: 3 }
    - expect: { hero.def: 15, hero.effects.def_down.time_left: 8 }

- name: Refresh restarts the timer, even to a shorter one, and keeps the beat
  units: *trio
  params: { burn: { damage: 4 } }
  steps:
    - apply: { effect: burn, target: hero, seconds: 10 }
    - seconds: 1
    - apply: { effect: burn, target: hero, seconds: 3 }
    - expect: { hero.effects.burn.time_left: 3 }
    - seconds: 10
    - expect_events: [{ type: damage, tick: 2 }, { type: damage, tick: 4 }, { type: effect_removed, tick: 4 }]
    - expect: { hero.hp: 42 }

- name: Replace ends the first haste, so a weaker one wins
  units: *trio
  steps:
    - apply: { effect: haste, target: hero, params: { power: 50 } }
    - apply: { effect: haste, target: hero, params: { power: 10 } }
    - expect: { hero.spd: 50, hero.effects: [haste] }
    - expect_events: [{ type: effect_removed, effect: haste, reason: replaced }]

- name: Ignore leaves the first shell as it is
  units: *trio
  steps:
    - apply: { effect: shell, target: hero, seconds: 8, params: { power: 5 } }
    - seconds: 3
    - apply: { effect: shell, target: hero, seconds: 8, params: { power: 9 } }
    - expect: { hero.def: 25, hero.effects.shell.time_left: 5 }

- name: Extend adds the new time, up to the cap
  units: *trio
  steps:
    - apply: { effect: mending, target: hero, seconds: 6 }
    - seconds: 1
    - apply: { effect: mending, target: hero, seconds: 6 }
    - expect: { hero.effects.mending.time_left: 11 }
    - apply: { effect: mending, target: hero, seconds: 6 }
    - expect: { hero.effects.mending.time_left: 15 }

- name: Stacks add up to the cap, and restart the timer
  units: *trio
  params: { focus: { power: 4 } }
  steps:
    - apply: { effect: focus, target: hero, seconds: 12 }
    - seconds: 5
    - apply: { effect: focus, target: hero, seconds: 12 }
    - expect: { hero.atk: 28, hero.effects.focus.time_left: 12 }
    - apply: { effect: focus, target: hero, stacks: 2 }
    - expect: { hero.atk: 32, hero.effects.focus.stacks: 3 }

- name: Each source has one leech of its own
  units: *trio
  params: { leech: { amount: 3 } }
  steps:
    - apply: { effect: leech, target: hero, source: imp }
    - apply: { effect: leech, target: hero, source: bat }
    - apply: { effect: leech, target: hero, source: imp }
    - seconds: 3
    - expect: { hero.effects.leech: 2, hero.hp: 44, imp.hp: 53, bat.hp: 53 }

- name: Seven bugs at one instant leave five
  units: *trio
  params: { bug: { damage: 3 } }
  steps:
    - run: { a: imp, b: hero, script: 'for _bug in 0..7 { b.apply("bug"); }' }
    - expect: { hero.effects.bug: 5 }
    - seconds: 4
    - expect: { hero.hp: 35 }
