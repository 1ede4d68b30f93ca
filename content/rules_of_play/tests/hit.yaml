- name: "Hit: every step comes in its order, and the amount is rounded once"
  skills:
    scorch:
      tags: [spell]
      accuracy: 90
      critical: 10
      effects: [damage: { formula: 10.5, element: fire, variance: 0.2 }, apply: oiled]
  units:
    a: { team: left, like: dummy, effects: [chronicle] }
    x: { team: right, like: dummy, effects: [chronicle], resistances: { fire: 2 } }
  steps:
    - force: { accuracy: true, critical: true, variance: 1.2 }
    - use: { user: a, skill: scorch, target: x }
    # 10.5 x 2 x 1.5 x 1.2 = 37.8, and (37.8 + 0.5) x 0.5 = 19.15.
    - expect_events:
        - { type: cue, name: will_act, data: { skill: scorch, targets: [x], single: true } }
        - { type: cue, name: will_take_hit, data: { number: 1, element: fire } }
        - { type: cue, name: will_deal_hit, data: { accuracy: 90, critical: 10 } }
        - { type: cue, name: will_deal, data: 37.8 }
        - { type: cue, name: will_take, data: 37.8 }
        - { type: cue, name: absorb, data: 19 }
        - { type: cue, name: stored, data: { from: 100, to: 85, delta: -15 } }
        - { type: cue, name: did_deal, data: { amount: 15, absorbed: 4 } }
        - { type: effect_added, effect: oiled }
        - { type: cue, name: did_deal_hit, data: 15 }
        - { type: cue, name: did_take_hit }
        - { type: cue, name: did_act, data: [x] }
    - expect_events:
        - type: cue
          name: did_take
          data:
            { resistance: 2, critical: true, pool: hp, skill: scorch, cause: scorch, tags: [spell], target: x,
              reaction: false }

- name: "Hit: a miss carries nothing"
  skills:
    wild: { accuracy: 50, effects: [damage: { formula: 10 }, apply: oiled] }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, effects: [chronicle] }
  steps:
    - force: { accuracy: false }
    - use: { user: a, skill: wild, target: x }
    - expect: { x.hp: 100, x.effects: [chronicle] }
    - expect_events:
        - { type: missed, target: x }
        - { type: cue, name: did_evade, data: a }
        - { type: cue, name: did_take_hit, count: 0 }

- name: "Hit: a negative formula is 0, even under an absorbing element"
  skills:
    feeble: { effects: [damage: { formula: "a.atk - 30", element: fire }] }
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, pools: { hp: 50 } }
    y: { team: right, like: dummy, pools: { hp: 50 }, resistances: { fire: -1 } }
  steps:
    - use: { user: a, skill: feeble, target: x }
    - use: { user: a, skill: feeble, target: y }
    - expect: { x.hp: 50, y.hp: 50 }

- name: "Hit: a negative element multiplier absorbs"
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy, pools: { hp: 50 }, resistances: { fire: -0.5 } }
  steps:
    - use: { user: a, skill: fire_30, target: x }
    - expect: { x.hp: 65 }
    - expect_none: [{ type: damage }]

- name: "Hit: a hook rewrites its element, accuracy and critical chance"
  skills:
    hopeless: { like: hit_10, accuracy: 0 }
  units:
    a: { team: left, like: dummy, effects: [flame_blade] }
    x: { team: right, like: dummy, resistances: { fire: 2 } }
  steps:
    - use: { user: a, skill: hopeless, target: x }
    - expect_events: [{ type: damage, amount: 30, element: fire, critical: true }]
