- name: "Modifiers: add, multiply, clamp, in whichever order they arrived"
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: tweak, target: a, params: { how: add, value: 5 } }
    - apply: { effect: tweak, target: a, params: { how: mult, value: 3 } }
    - apply: { effect: tweak, target: a, params: { how: min, value: 40 } }
    - apply: { effect: tweak, target: x, params: { how: min, value: 40 } }
    - apply: { effect: tweak, target: x, params: { how: mult, value: 3 } }
    - expect: { a.spd: 40, x.spd: 30 }
    - apply: { effect: tweak, target: x, params: { how: add, value: 5 } }
    - expect: { x.spd: 40 }

- name: "Modifiers: an explicit order comes where it says, and equal ones run as attached"
  units:
    a: { team: left, like: dummy }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: tweak, target: a, params: { how: add, value: 5, order: 250 } }
    - apply: { effect: tweak, target: a, params: { how: mult, value: 2 } }
    - apply: { effect: tweak, target: b, params: { how: mult, value: 2, order: 7 } }
    - apply: { effect: tweak, target: b, params: { how: add, value: 1, order: 7 } }
    - apply: { effect: tweak, target: x, params: { how: add, value: 1, order: 7 } }
    - apply: { effect: tweak, target: x, params: { how: mult, value: 2, order: 7 } }
    - expect: { a.spd: 25, b.spd: 21, x.spd: 22 }

- name: "Modifiers: a floor, a clamp, and the lowest of two set values"
  units:
    a: { team: left, like: dummy }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: tweak, target: a, params: { how: max, value: 12 } }
    - apply: { effect: tweak, target: b, params: { how: clamp, value: 3 } }
    - apply: { effect: tweak, target: x, params: { how: set, value: 4 } }
    - apply: { effect: tweak, target: x, params: { how: set, value: 7 } }
    - apply: { effect: tweak, target: x, params: { how: add, value: 50 } }
    - expect: { a.spd: 12, b.spd: 6, x.spd: 4 }

- name: "Modifiers: decimal fractions round as on paper"
  units:
    a: { team: left, like: dummy, stats: { spd: 90 } }
    x: { team: right, like: dummy, stats: { spd: 100 } }
  steps:
    - apply: { effect: tweak, target: a, params: { how: mult, value: 0.7 } }
    - apply: { effect: tweak, target: x, params: { how: mult, value: 0.29 } }
    - run: { a: a, b: x, script: 'a.lose("hp", 10.5); b.hp -= 10.5;' }
    - expect: { a.spd: 63, x.spd: 29, a.hp: 90, x.hp: 89 }
