- name: Changes add into one stage, clamped at six
  units:
    a: { team: left, like: dummy, stats: { atk: 45, def: 10 } }
    x: { team: right, like: dummy }
  steps:
    - apply: { effect: stat_stages, target: a, params: { stat: atk, change: 1 } }
    - expect: { a.atk: 67 }
    - run: { a: a, script: 'for _time in 0..3 { a.apply("stat_stages", #{ params: #{ stat: "atk", change: 2 } }); }' }
    - expect: { a.atk: 180, a.effects.stat_stages.stages: { atk: 6 } }
    - run: { a: a, script: 'for _time in 0..4 { a.apply("stat_stages", #{ params: #{ stat: "atk", change: -2 } }); }' }
    - expect: { a.atk: 22, a.def: 10, a.effects.stat_stages.stages: { atk: -2 } }
