- name: A warden walks round to a foe's back before it strikes
  units:
    hero: { team: left, like: warden }
    post: { team: right, stats: { mhp: 100 } }
  steps:
    - apply: { effect: board, target: field }
    - apply: { effect: footing, target: hero, params: { start: c4 } }
    - apply: { effect: footing, target: post, params: { start: d4, looks: north } }
    - play: 1
    - expect_events:
        - { type: action, skill: walk, option: d3 }
        - { type: action, skill: cut }

- name: A warden leaves a spell's area, even if that takes it away from its foe
  units:
    hero: { team: left, like: warden, stats: { spd: 50 } }
    caster: { team: right, like: kindler }
  steps:
    - apply: { effect: board, target: field }
    - apply: { effect: footing, target: hero, params: { start: a2 } }
    - apply: { effect: footing, target: caster, params: { start: a1 } }
    # The area is b2, a2, b1, b3 and c2, so it covers both tiles next to the caster.
    - use: { user: caster, skill: cinderfall, option: b2 }
    - play: 1
    - ticks: 6
    - expect: { hero.hp: 60, caster.hp: 38, caster.charging: null }

- name: Either side can win the courtyard, and no battle drags on
  encounter: courtyard
  steps:
    - simulate:
        battles: 20
        expect: { win_percent.amber: [20, 80], turns.p90: [10, 60] }
