- name: A property compared where it is read gives what a variable that holds it does
  scheduler: { gauge: { speed: spd, threshold: 100 } }
  units:
    a: { team: left, like: dummy, pools: { hp: 63 } }
    x: { team: right, like: dummy, pools: { hp: 63 } }
  steps:
    - seconds: 0.25
    - run:
        a: a
        b: x
        script: |
          let hp = a.hp;
          let ctr = a.ctr;
          for n in [62, 63, 64, 90 * 0.7, 62.5, 2.5, -1, 1e15, 9007199254740993] {
              let read = [a.hp < n, a.hp <= n, a.hp == n, a.hp != n, n < a.hp, n >= a.hp, a.ctr > n, n == a.ctr];
              let held = [hp < n, hp <= n, hp == n, hp != n, n < hp, n >= hp, ctr > n, n == ctr];
              cue(if read == held { "alike" } else { "unlike" });
          }
          for other in [(), "63", true, b, -1] {
              cue(if [a.hp == other, a.hp != other, other == a.ctr] == [false, true, false] { "alike" } else { "unlike" });
          }
          cue("truths", [a.hp == 90 * 0.7, a.hp > 90 * 0.7, a.hp == b.hp, a.ctr < b.hp, a.ctr == 2.5, a.summoner == ()]);
    - expect_events:
        - { type: cue, name: alike, count: 14 }
        - { type: cue, name: truths, data: [true, false, true, true, true, true] }

- name: A comparison uses what was read, though the other side then changes it
  units:
    a: { team: left, like: dummy }
    x: { team: right, like: dummy }
  steps:
    - run: { a: a, script: 'cue("whole", a.hp == 10 * a.lose("hp", 10));' }
    - expect_events: [{ type: cue, name: whole, data: true }]
    - expect: { a.hp: 90 }
