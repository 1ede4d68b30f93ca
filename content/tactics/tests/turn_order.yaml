# A line is a turn: whose it is, its tick and counter, what the unit does, and the counter that is left.

- name: Waiting costs 500, and ties go in roster order
  units: &four
    a: { team: heroes, stats: { mhp: 50, spd: 110 } }
    b: { team: heroes, stats: { mhp: 50, spd: 100 } }
    c: { team: heroes, stats: { mhp: 50, spd: 100 } }
    d: { team: heroes, stats: { mhp: 50, spd: 75 } }
  steps: [
    turn: a, expect: { tick: 10, a.ctr: 1100 }, end_turn: {}, expect: { a.ctr: 600 },
    turn: b, expect: { tick: 10, b.ctr: 1000 }, end_turn: {}, expect: { b.ctr: 500 },
    turn: c, expect: { tick: 10, c.ctr: 1000 }, end_turn: {}, expect: { c.ctr: 500 },
    turn: d, expect: { tick: 14, d.ctr: 1050 }, end_turn: {}, expect: { d.ctr: 550 },
    turn: a, expect: { tick: 14, a.ctr: 1040 }, end_turn: {}, expect: { a.ctr: 540 },
    turn: b, expect: { tick: 15, b.ctr: 1000 }, end_turn: {}, expect: { b.ctr: 500 },
    turn: c, expect: { tick: 15, c.ctr: 1000 }, end_turn: {}, expect: { c.ctr: 500 },
    turn: a, expect: { tick: 19, a.ctr: 1090 }, end_turn: {}, expect: { a.ctr: 590 },
    turn: b, expect: { tick: 20, b.ctr: 1000 }, end_turn: {}, expect: { b.ctr: 500 },
    turn: c, expect: { tick: 20, c.ctr: 1000 }, end_turn: {}, expect: { c.ctr: 500 },
    turn: d, expect: { tick: 20, d.ctr: 1000 }, end_turn: {}, expect: { d.ctr: 500 },
    turn: a, expect: { tick: 23, a.ctr: 1030 }, end_turn: {}, expect: { a.ctr: 530 },
    turn: b, expect: { tick: 25, b.ctr: 1000 }, end_turn: {}, expect: { b.ctr: 500 },
    turn: c, expect: { tick: 25, c.ctr: 1000 }, end_turn: {}, expect: { c.ctr: 500 },
    turn: d, expect: { tick: 27, d.ctr: 1025 }, end_turn: {}, expect: { d.ctr: 525 },
    turn: a, expect: { tick: 28, a.ctr: 1080 }, end_turn: {}, expect: { a.ctr: 580 },
    turn: b, expect: { tick: 30, b.ctr: 1000 }, end_turn: {}, expect: { b.ctr: 500 },
    turn: c, expect: { tick: 30, c.ctr: 1000 }, end_turn: {}, expect: { c.ctr: 500 },
    turn: a, expect: { tick: 32, a.ctr: 1020 }, end_turn: {}, expect: { a.ctr: 520 },
    turn: d, expect: { tick: 34, d.ctr: 1050 }, end_turn: {}, expect: { d.ctr: 550 },
    ]

- name: Acting costs 200 more
  units: *four
  steps: [
    turn: a, expect: { tick: 10, a.ctr: 1100 }, end_turn: { acted: true }, expect: { a.ctr: 400 },
    turn: b, expect: { tick: 10, b.ctr: 1000 }, end_turn: { acted: true }, expect: { b.ctr: 300 },
    turn: c, expect: { tick: 10, c.ctr: 1000 }, end_turn: { acted: true }, expect: { c.ctr: 300 },
    turn: d, expect: { tick: 14, d.ctr: 1050 }, end_turn: { acted: true }, expect: { d.ctr: 350 },
    turn: a, expect: { tick: 16, a.ctr: 1060 }, end_turn: { acted: true }, expect: { a.ctr: 360 },
    turn: b, expect: { tick: 17, b.ctr: 1000 }, end_turn: { acted: true }, expect: { b.ctr: 300 },
    turn: c, expect: { tick: 17, c.ctr: 1000 }, end_turn: { acted: true }, expect: { c.ctr: 300 },
    turn: a, expect: { tick: 22, a.ctr: 1020 }, end_turn: { acted: true }, expect: { a.ctr: 320 },
    turn: d, expect: { tick: 23, d.ctr: 1025 }, end_turn: { acted: true }, expect: { d.ctr: 325 },
    turn: b, expect: { tick: 24, b.ctr: 1000 }, end_turn: { acted: true }, expect: { b.ctr: 300 },
    turn: c, expect: { tick: 24, c.ctr: 1000 }, end_turn: { acted: true }, expect: { c.ctr: 300 },
    turn: a, expect: { tick: 29, a.ctr: 1090 }, end_turn: { acted: true }, expect: { a.ctr: 390 },
    turn: b, expect: { tick: 31, b.ctr: 1000 }, end_turn: { acted: true }, expect: { b.ctr: 300 },
    turn: c, expect: { tick: 31, c.ctr: 1000 }, end_turn: { acted: true }, expect: { c.ctr: 300 },
    turn: d, expect: { tick: 32, d.ctr: 1000 }, end_turn: { acted: true }, expect: { d.ctr: 300 },
    turn: a, expect: { tick: 35, a.ctr: 1050 }, end_turn: { acted: true }, expect: { a.ctr: 350 },
    turn: b, expect: { tick: 38, b.ctr: 1000 }, end_turn: { acted: true }, expect: { b.ctr: 300 },
    turn: c, expect: { tick: 38, c.ctr: 1000 }, end_turn: { acted: true }, expect: { c.ctr: 300 },
    turn: a, expect: { tick: 41, a.ctr: 1010 }, end_turn: { acted: true }, expect: { a.ctr: 310 },
    turn: d, expect: { tick: 42, d.ctr: 1050 }, end_turn: { acted: true }, expect: { d.ctr: 350 },
    ]

- name: Moving and acting cost 1000
  units: *four
  steps: [
    turn: a, expect: { tick: 10, a.ctr: 1100 }, end_turn: { moved: true, acted: true }, expect: { a.ctr: 100 },
    turn: b, expect: { tick: 10, b.ctr: 1000 }, end_turn: { moved: true, acted: true }, expect: { b.ctr: 0 },
    turn: c, expect: { tick: 10, c.ctr: 1000 }, end_turn: { moved: true, acted: true }, expect: { c.ctr: 0 },
    turn: d, expect: { tick: 14, d.ctr: 1050 }, end_turn: { moved: true, acted: true }, expect: { d.ctr: 50 },
    turn: a, expect: { tick: 19, a.ctr: 1090 }, end_turn: { moved: true, acted: true }, expect: { a.ctr: 90 },
    turn: b, expect: { tick: 20, b.ctr: 1000 }, end_turn: { moved: true, acted: true }, expect: { b.ctr: 0 },
    turn: c, expect: { tick: 20, c.ctr: 1000 }, end_turn: { moved: true, acted: true }, expect: { c.ctr: 0 },
    turn: d, expect: { tick: 27, d.ctr: 1025 }, end_turn: { moved: true, acted: true }, expect: { d.ctr: 25 },
    turn: a, expect: { tick: 28, a.ctr: 1080 }, end_turn: { moved: true, acted: true }, expect: { a.ctr: 80 },
    turn: b, expect: { tick: 30, b.ctr: 1000 }, end_turn: { moved: true, acted: true }, expect: { b.ctr: 0 },
    turn: c, expect: { tick: 30, c.ctr: 1000 }, end_turn: { moved: true, acted: true }, expect: { c.ctr: 0 },
    turn: a, expect: { tick: 37, a.ctr: 1070 }, end_turn: { moved: true, acted: true }, expect: { a.ctr: 70 },
    turn: b, expect: { tick: 40, b.ctr: 1000 }, end_turn: { moved: true, acted: true }, expect: { b.ctr: 0 },
    turn: c, expect: { tick: 40, c.ctr: 1000 }, end_turn: { moved: true, acted: true }, expect: { c.ctr: 0 },
    turn: d, expect: { tick: 40, d.ctr: 1000 }, end_turn: { moved: true, acted: true }, expect: { d.ctr: 0 },
    turn: a, expect: { tick: 46, a.ctr: 1060 }, end_turn: { moved: true, acted: true }, expect: { a.ctr: 60 },
    turn: b, expect: { tick: 50, b.ctr: 1000 }, end_turn: { moved: true, acted: true }, expect: { b.ctr: 0 },
    turn: c, expect: { tick: 50, c.ctr: 1000 }, end_turn: { moved: true, acted: true }, expect: { c.ctr: 0 },
    turn: d, expect: { tick: 54, d.ctr: 1050 }, end_turn: { moved: true, acted: true }, expect: { d.ctr: 50 },
    turn: a, expect: { tick: 55, a.ctr: 1050 }, end_turn: { moved: true, acted: true }, expect: { a.ctr: 50 },
    ]

- name: Each turn is paid for by what was done in it, and the excess carries over
  units: *four
  steps: [
    turn: a, expect: { tick: 10, a.ctr: 1100 }, end_turn: {}, expect: { a.ctr: 600 },
    turn: b, expect: { tick: 10, b.ctr: 1000 }, end_turn: { moved: true, acted: true }, expect: { b.ctr: 0 },
    turn: c, expect: { tick: 10, c.ctr: 1000 }, end_turn: { acted: true }, expect: { c.ctr: 300 },
    turn: d, expect: { tick: 14, d.ctr: 1050 }, end_turn: { moved: true }, expect: { d.ctr: 250 },
    turn: a, expect: { tick: 14, a.ctr: 1040 }, end_turn: {}, expect: { a.ctr: 540 },
    turn: c, expect: { tick: 17, c.ctr: 1000 }, end_turn: { acted: true }, expect: { c.ctr: 300 },
    turn: a, expect: { tick: 19, a.ctr: 1090 }, end_turn: { moved: true, acted: true }, expect: { a.ctr: 90 },
    turn: b, expect: { tick: 20, b.ctr: 1000 }, end_turn: {}, expect: { b.ctr: 500 },
    turn: c, expect: { tick: 24, c.ctr: 1000 }, end_turn: { moved: true, acted: true }, expect: { c.ctr: 0 },
    turn: d, expect: { tick: 24, d.ctr: 1000 }, end_turn: { acted: true }, expect: { d.ctr: 300 },
    turn: b, expect: { tick: 25, b.ctr: 1000 }, end_turn: { moved: true }, expect: { b.ctr: 200 },
    turn: a, expect: { tick: 28, a.ctr: 1080 }, end_turn: {}, expect: { a.ctr: 580 },
    turn: a, expect: { tick: 32, a.ctr: 1020 }, end_turn: { acted: true }, expect: { a.ctr: 320 },
    turn: b, expect: { tick: 33, b.ctr: 1000 }, end_turn: { moved: true, acted: true }, expect: { b.ctr: 0 },
    turn: d, expect: { tick: 34, d.ctr: 1050 }, end_turn: {}, expect: { d.ctr: 550 },
    turn: c, expect: { tick: 34, c.ctr: 1000 }, end_turn: { moved: true, acted: true }, expect: { c.ctr: 0 },
    turn: a, expect: { tick: 39, a.ctr: 1090 }, end_turn: { acted: true }, expect: { a.ctr: 390 },
    turn: d, expect: { tick: 40, d.ctr: 1000 }, end_turn: { moved: true }, expect: { d.ctr: 200 },
    turn: b, expect: { tick: 43, b.ctr: 1000 }, end_turn: {}, expect: { b.ctr: 500 },
    turn: c, expect: { tick: 44, c.ctr: 1000 }, end_turn: { acted: true }, expect: { c.ctr: 300 },
    ]

- name: A very fast unit has one turn a tick, however full its counter
  units:
    a: { team: heroes, stats: { mhp: 50, spd: 700 } }
    b: { team: heroes, stats: { mhp: 50, spd: 250 } }
    c: { team: heroes, stats: { mhp: 50, spd: 99 } }
  steps: [
    turn: a, expect: { tick: 2, a.ctr: 1400 }, end_turn: {}, expect: { a.ctr: 900 },
    turn: a, expect: { tick: 3, a.ctr: 1600 }, end_turn: {}, expect: { a.ctr: 1100 },
    turn: a, expect: { tick: 4, a.ctr: 1800 }, end_turn: {}, expect: { a.ctr: 1300 },
    turn: b, expect: { tick: 4, b.ctr: 1000 }, end_turn: {}, expect: { b.ctr: 500 },
    turn: a, expect: { tick: 5, a.ctr: 2000 }, end_turn: {}, expect: { a.ctr: 1500 },
    turn: a, expect: { tick: 6, a.ctr: 2200 }, end_turn: {}, expect: { a.ctr: 1700 },
    turn: b, expect: { tick: 6, b.ctr: 1000 }, end_turn: {}, expect: { b.ctr: 500 },
    turn: a, expect: { tick: 7, a.ctr: 2400 }, end_turn: {}, expect: { a.ctr: 1900 },
    turn: a, expect: { tick: 8, a.ctr: 2600 }, end_turn: {}, expect: { a.ctr: 2100 },
    turn: b, expect: { tick: 8, b.ctr: 1000 }, end_turn: {}, expect: { b.ctr: 500 },
    turn: a, expect: { tick: 9, a.ctr: 2800 }, end_turn: {}, expect: { a.ctr: 2300 },
    turn: a, expect: { tick: 10, a.ctr: 3000 }, end_turn: {}, expect: { a.ctr: 2500 },
    turn: b, expect: { tick: 10, b.ctr: 1000 }, end_turn: {}, expect: { b.ctr: 500 },
    turn: a, expect: { tick: 11, a.ctr: 3200 }, end_turn: {}, expect: { a.ctr: 2700 },
    turn: c, expect: { tick: 11, c.ctr: 1089 }, end_turn: {}, expect: { c.ctr: 589 },
    turn: a, expect: { tick: 12, a.ctr: 3400 }, end_turn: {}, expect: { a.ctr: 2900 },
    turn: b, expect: { tick: 12, b.ctr: 1000 }, end_turn: {}, expect: { b.ctr: 500 },
    turn: a, expect: { tick: 13, a.ctr: 3600 }, end_turn: {}, expect: { a.ctr: 3100 },
    turn: a, expect: { tick: 14, a.ctr: 3800 }, end_turn: {}, expect: { a.ctr: 3300 },
    turn: b, expect: { tick: 14, b.ctr: 1000 }, end_turn: {}, expect: { b.ctr: 500 },
    ]
