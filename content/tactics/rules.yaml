stats: [mhp, atk, def, spd]
pools:
  hp: { max: mhp }
slots: [primary, secondary, head, body, accessory]
scheduler:
  ctr:
    speed: spd
    threshold: 1000
    turn_cost: 500
    move_cost: 300
    action_cost: 200
    # Timers drop before counters gain, so 15 ticks of haste double 14 gains.
    expire: before_charge
