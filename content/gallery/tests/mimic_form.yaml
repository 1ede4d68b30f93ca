- name: A mimic has the skills, tags and stats that its model had, until removed
  units:
    a: { team: left, like: dummy, stats: { atk: 10 }, pools: { hp: 60 }, skills: [hit] }
    x: { team: right, like: dummy, stats: { mhp: 300, atk: 40 }, skills: [fire], tags: [rock] }
  steps:
    - use: { user: a, skill: mimic_form, target: x }
    - expect: { a.hp: 60, a.mhp: 100, a.atk: 40, a.skills: [fire], a.tags: [rock] }
    - apply: { effect: might, target: x, params: { rate: 0.5 } }
    - expect: { x.atk: 20, a.atk: 40 }
    - remove: { effect: mimic_form, target: a }
    - expect: { a.atk: 10, a.skills: [hit], a.tags: [] }
