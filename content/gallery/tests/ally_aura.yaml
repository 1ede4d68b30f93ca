- name: The aura guards other allies and later arrivals while its holder lives
  params: { ally_aura: { rate: 0.75 } }
  units:
    a: { team: left, like: dummy, effects: [ally_aura] }
    b: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - use: { user: x, skill: hit_30, target: b }
    - expect: { b.hp: 78 }
    - use: { user: x, skill: hit_30, target: a }
    - expect: { a.hp: 70 }
    - run: { a: b, script: 'a.summon("dummy");' }
    - use: { user: x, skill: hit_30, target: dummy }
    - expect: { dummy.hp: 78 }
    - run: { a: x, b: a, script: 'b.knock_out();' }
    - use: { user: x, skill: hit_30, target: b }
    - expect: { b.hp: 48 }
