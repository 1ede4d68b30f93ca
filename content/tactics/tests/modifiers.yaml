# Modifiers run by sort order, then as attached, and the result is rounded down once.

- name: Writing 175 over 100 with no modifier gives 175
  units: &a { a: { team: heroes, stats: { mhp: 1 }, pools: { ctr: 100 } } }
  steps:
    - run: { a: a, script: 'a.ctr = 175' }
    - expect: { a.ctr: 175 }
    - expect_events: [{ type: pool_changed, count: 1 }]

- name: Writing 175 over 100 with add(5) at 0 gives 180
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: add, value: 5, order: 0 } }
    - run: { a: a, script: 'a.ctr = 175' }
    - expect: { a.ctr: 180 }
    - expect_events: [{ type: pool_changed, count: 1 }]

- name: Writing 175 over 100 with add(-0.5) at 0 gives 174
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: add, value: -0.5, order: 0 } }
    - run: { a: a, script: 'a.ctr = 175' }
    - expect: { a.ctr: 174 }
    - expect_events: [{ type: pool_changed, count: 1 }]

- name: Writing 175 over 100 with mult(1.5) at 0 gives 262
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: mult, value: 1.5, order: 0 } }
    - run: { a: a, script: 'a.ctr = 175' }
    - expect: { a.ctr: 262 }
    - expect_events: [{ type: pool_changed, count: 1 }]

- name: Writing 175 over 100 with mult_delta(0.5) at 0 gives 137
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: mult_delta, value: 0.5, order: 0 } }
    - run: { a: a, script: 'a.ctr = 175' }
    - expect: { a.ctr: 137 }
    - expect_events: [{ type: pool_changed, count: 1 }]

- name: Writing 175 over 100 with mult_delta(2) at 0 gives 250
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: mult_delta, value: 2, order: 0 } }
    - run: { a: a, script: 'a.ctr = 175' }
    - expect: { a.ctr: 250 }
    - expect_events: [{ type: pool_changed, count: 1 }]

- name: Writing 175 over 100 with mult_delta(2) at 0 and mult_delta(0.5) at 0 gives 175
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: mult_delta, value: 2, order: 0 } }
    - apply: { effect: modifier, target: a, params: { kind: mult_delta, value: 0.5, order: 0 } }
    - run: { a: a, script: 'a.ctr = 175' }
    - expect: { a.ctr: 175 }
    - expect_events: [{ type: pool_changed, count: 1 }]

- name: Writing 175 over 100 with mult_delta(0.5) at 0 and mult_delta(2) at 0 gives 175
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: mult_delta, value: 0.5, order: 0 } }
    - apply: { effect: modifier, target: a, params: { kind: mult_delta, value: 2, order: 0 } }
    - run: { a: a, script: 'a.ctr = 175' }
    - expect: { a.ctr: 175 }
    - expect_events: [{ type: pool_changed, count: 1 }]

- name: Writing 175 over 100 with mult_delta(0) at 0 gives 100
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: mult_delta, value: 0, order: 0 } }
    - run: { a: a, script: 'a.ctr = 175' }
    - expect: { a.ctr: 100 }
    - expect_events: [{ type: pool_changed, count: 0 }]

- name: Writing 175 over 100 with add(5) at 0 and mult(2) at 1 gives 360
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: add, value: 5, order: 0 } }
    - apply: { effect: modifier, target: a, params: { kind: mult, value: 2, order: 1 } }
    - run: { a: a, script: 'a.ctr = 175' }
    - expect: { a.ctr: 360 }
    - expect_events: [{ type: pool_changed, count: 1 }]

- name: Writing 175 over 100 with add(5) at 1 and mult(2) at 0 gives 355
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: add, value: 5, order: 1 } }
    - apply: { effect: modifier, target: a, params: { kind: mult, value: 2, order: 0 } }
    - run: { a: a, script: 'a.ctr = 175' }
    - expect: { a.ctr: 355 }
    - expect_events: [{ type: pool_changed, count: 1 }]

- name: Writing 175 over 100 with add(5) at 0 and mult(2) at 0 gives 360
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: add, value: 5, order: 0 } }
    - apply: { effect: modifier, target: a, params: { kind: mult, value: 2, order: 0 } }
    - run: { a: a, script: 'a.ctr = 175' }
    - expect: { a.ctr: 360 }
    - expect_events: [{ type: pool_changed, count: 1 }]

- name: Writing 175 over 100 with mult(2) at 0 and add(5) at 0 gives 355
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: mult, value: 2, order: 0 } }
    - apply: { effect: modifier, target: a, params: { kind: add, value: 5, order: 0 } }
    - run: { a: a, script: 'a.ctr = 175' }
    - expect: { a.ctr: 355 }
    - expect_events: [{ type: pool_changed, count: 1 }]

- name: Writing 175 over 100 with clamp(0, 120) at 9 and mult(2) at 0 gives 120
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: clamp, value: 0, high: 120, order: 9 } }
    - apply: { effect: modifier, target: a, params: { kind: mult, value: 2, order: 0 } }
    - run: { a: a, script: 'a.ctr = 175' }
    - expect: { a.ctr: 120 }
    - expect_events: [{ type: pool_changed, count: 1 }]

- name: Writing 175 over 100 with clamp(0, 120) at 0 and mult(2) at 9 gives 240
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: clamp, value: 0, high: 120, order: 0 } }
    - apply: { effect: modifier, target: a, params: { kind: mult, value: 2, order: 9 } }
    - run: { a: a, script: 'a.ctr = 175' }
    - expect: { a.ctr: 240 }
    - expect_events: [{ type: pool_changed, count: 1 }]

- name: Writing 175 over 100 with min(130) at 0 gives 130
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: min, value: 130, order: 0 } }
    - run: { a: a, script: 'a.ctr = 175' }
    - expect: { a.ctr: 130 }
    - expect_events: [{ type: pool_changed, count: 1 }]

- name: Writing 175 over 100 with min(900) at 0 gives 175
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: min, value: 900, order: 0 } }
    - run: { a: a, script: 'a.ctr = 175' }
    - expect: { a.ctr: 175 }
    - expect_events: [{ type: pool_changed, count: 1 }]

- name: Writing 175 over 100 with max(130) at 0 gives 175
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: max, value: 130, order: 0 } }
    - run: { a: a, script: 'a.ctr = 175' }
    - expect: { a.ctr: 175 }
    - expect_events: [{ type: pool_changed, count: 1 }]

- name: Writing 175 over 100 with max(900) at 0 gives 900
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: max, value: 900, order: 0 } }
    - run: { a: a, script: 'a.ctr = 175' }
    - expect: { a.ctr: 900 }
    - expect_events: [{ type: pool_changed, count: 1 }]

- name: Writing 175 over 100 with cancel gives 100
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: cancel } }
    - run: { a: a, script: 'a.ctr = 175' }
    - expect: { a.ctr: 100 }
    - expect_events: [{ type: pool_changed, count: 0 }]

- name: Writing 175 over 100 with cancel and cancel gives 100
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: cancel } }
    - apply: { effect: modifier, target: a, params: { kind: cancel } }
    - run: { a: a, script: 'a.ctr = 175' }
    - expect: { a.ctr: 100 }
    - expect_events: [{ type: pool_changed, count: 0 }]

- name: Writing 175 over 100 with cancel and mult_delta(2) at 0 gives 100
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: cancel } }
    - apply: { effect: modifier, target: a, params: { kind: mult_delta, value: 2, order: 0 } }
    - run: { a: a, script: 'a.ctr = 175' }
    - expect: { a.ctr: 100 }
    - expect_events: [{ type: pool_changed, count: 0 }]

- name: Writing 100 over 175 with mult_delta(0.5) at 0 gives 137
  units: *a
  steps:
    - set: { a.ctr: 175 }
    - forget_events
    - apply: { effect: modifier, target: a, params: { kind: mult_delta, value: 0.5, order: 0 } }
    - run: { a: a, script: 'a.ctr = 100' }
    - expect: { a.ctr: 137 }
    - expect_events: [{ type: pool_changed, count: 1 }]

- name: Writing -5 over 0 with mult_delta(0.5) at 0 gives -3
  units: *a
  steps:
    - set: { a.ctr: 0 }
    - forget_events
    - apply: { effect: modifier, target: a, params: { kind: mult_delta, value: 0.5, order: 0 } }
    - run: { a: a, script: 'a.ctr = -5' }
    - expect: { a.ctr: -3 }
    - expect_events: [{ type: pool_changed, count: 1 }]

- name: Writing 100 over 100 with add(5) at 0 gives 100
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: add, value: 5, order: 0 } }
    - run: { a: a, script: 'a.ctr = 100' }
    - expect: { a.ctr: 100 }
    - expect_events: [{ type: pool_changed, count: 0 }]

- name: A direct write of 175 over 100 with cancel and mult(2) at 0 gives 175
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: cancel } }
    - apply: { effect: modifier, target: a, params: { kind: mult, value: 2, order: 0 } }
    - run: { a: a, script: 'a.set("ctr", 175)' }
    - expect: { a.ctr: 175 }
    - expect_events: [{ type: pool_changed, count: 1 }]

- name: Writing 101 over 100 with mult_delta(0.5) at 0 gives 100
  units: *a
  steps:
    - apply: { effect: modifier, target: a, params: { kind: mult_delta, value: 0.5, order: 0 } }
    - run: { a: a, script: 'a.ctr = 101' }
    - expect: { a.ctr: 100 }
    - expect_events: [{ type: pool_changed, count: 0 }]
