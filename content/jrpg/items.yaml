longsword: { slots: [weapon], stats: { atk: 4 } }
ruby_ring: { slots: [accessory], resistances: { fire: resistant } }
star_pendant: { slots: [accessory], effect_rates: { poison: immune, sleep: resistant } }
