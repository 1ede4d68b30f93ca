- name: The Great Toll lands a turn late, and defending halves it
  units:
    tyrant: { team: monsters, like: bell_tyrant, stats: { atk: 30, spd: 9 } }
    wary: { team: heroes, stats: { mhp: 100, def: 30, spd: 2 } }
    rash: { team: heroes, stats: { mhp: 100, def: 30, spd: 1 } }
  steps:
    - turn: tyrant
    - use: { user: tyrant, skill: great_toll }
    - turn: wary
    - use: { user: wary, skill: defend }
    - turn: rash
    - expect: { tyrant.charging: great_toll, rash.hp: 100 }
    - turn: tyrant
    - turn: wary
    - expect: { wary.hp: 70, rash.hp: 40, tyrant.charging: null }
    - expect_events: [{ type: turn_skipped, unit: tyrant }]

- name: A shield bash counts threefold towards interrupting the wind-up
  params: { winding_up: { percent: 10 } }
  units:
    tyrant: { team: monsters, like: bell_tyrant, stats: { mhp: 1000, def: 25 } }
    knight: { team: heroes, stats: { mhp: 100, mmp: 6, atk: 25 } }
  steps:
    - use: { user: tyrant, skill: great_toll }
    - use: { user: knight, skill: shield_bash }
    # 30 damage is 90 of the 100 needed.
    - expect: { tyrant.charging: great_toll, tyrant.effects.winding_up.strain: 90 }
    - use: { user: knight, skill: attack }
    - rounds: 2
    - expect: { tyrant.hp: 945, knight.hp: 100 }
    - expect_events: [{ type: interrupted, unit: tyrant, skill: great_toll }]

- name: The tyrant winds up on its third turn, and nobody can flee from it
  encounter: belfry
  steps:
    - expect: { kessit.menu.flee.barred: its requirement is not met }
    - play: 10
    - expect_none: [{ type: charge_began }]
    - play: 5
    - expect: { bell_tyrant.charging: great_toll }
