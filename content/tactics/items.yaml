sword: { slots: [primary], stats: { atk: 10 } }
broadsword: { slots: [primary, secondary], stats: { atk: 15 } }
shield: { slots: [secondary], stats: { def: 10 } }
helm: { slots: [head], stats: { def: 3 } }

# Its wearer is poisoned for as long as it is worn, and no cure helps.
cursed_sword: { slots: [primary], grants: [poison] }
