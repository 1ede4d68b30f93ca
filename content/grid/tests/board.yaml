- name: A walk goes round walls and foes, and through allies
  units:
    walker: { team: left, like: warden, stats: { stride: 2 } }
    friend: { team: left, like: warden }
    foe: { team: right, like: warden }
  steps:
    - apply: { effect: board, target: field, params: { walls: [b2] } }
    - apply: { effect: footing, target: walker, params: { start: a2 } }
    - apply: { effect: footing, target: friend, params: { start: a3 } }
    - apply: { effect: footing, target: foe, params: { start: a1 } }
    # The wall shuts off c2, and the foe b1.
    - expect: { walker.menu.walk.options: [a4, b3] }
    - use: { user: walker, skill: walk, option: a4 }
    - expect: { walker.effects.footing.tile: a4, walker.effects.footing.facing: north }

- name: A sword reaches 1 step, and an arrow 2 to 4
  encounter: courtyard
  steps:
    - expect: { warden.usable: [walk], fowler.usable: [walk] }
    - use: { user: "warden#2", skill: walk, option: d5 }
    - use: { user: "warden#2", skill: walk, option: b5 }
    - expect: { warden.menu.cut.targets: ["warden#2"], fowler.menu.arrow.targets: ["warden#2"] }
    - use: { user: "warden#2", skill: walk, option: a5 }
    - expect: { warden.usable: [walk], fowler.usable: [walk] }

- name: A blow is worth a quarter more from the side, and half more from behind
  params: { flanking: { side: 1.25, back: 1.5 } }
  units:
    rogue: { team: left, like: warden, stats: { atk: 12 } }
    post: { team: right, stats: { mhp: 100 } }
  steps:
    - apply: { effect: board, target: field }
    - apply: { effect: flanking, target: field }
    - apply: { effect: footing, target: rogue, params: { start: d5 } }
    - apply: { effect: footing, target: post, params: { start: d4, looks: north } }
    # A cut is 8 + 12 = 20, so these take 20, 25 and 30.
    - use: { user: rogue, skill: cut }
    - expect: { post.hp: 80, rogue.effects.footing.facing: south }
    - use: { user: rogue, skill: walk, option: c4 }
    - use: { user: rogue, skill: cut }
    - expect: { post.hp: 55 }
    - use: { user: rogue, skill: walk, option: d3 }
    - use: { user: rogue, skill: cut }
    - expect: { post.hp: 25 }

- name: A unit moves once and acts once, in either order, and pays for each
  units:
    hero: { team: left, like: warden }
    post: { team: right, stats: { mhp: 100 } }
  steps:
    - apply: { effect: board, target: field }
    - apply: { effect: footing, target: hero, params: { start: a1 } }
    - apply: { effect: footing, target: post, params: { start: c1 } }
    - turn: hero
    - use: { user: hero, skill: walk, option: b1 }
    - expect: { hero.usable: [cut] }
    - use: { user: hero, skill: cut }
    # That turn cost 60 + 20 + 20, which takes 10 ticks to regain.
    - turn: hero
    - expect: { tick: 20 }
    - use: { user: hero, skill: cut }
    - expect: { hero.usable: [walk] }
    - use: { user: hero, skill: walk, option: a1 }
    - turn: hero
    - use: { user: hero, skill: walk, option: b1 }
    # A walk alone costs 60 + 20.
    - turn: hero
    - expect: { tick: 38 }
