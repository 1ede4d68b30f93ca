# The fixed blows of the worked examples: `hit_10` is a physical attack for 10, `fire_15` a spell for 15.
hit_1: { tags: [physical], effects: [damage: { formula: 1 }] }
hit_5: { tags: [physical], effects: [damage: { formula: 5 }] }
hit_10: { tags: [physical], effects: [damage: { formula: 10 }] }
hit_15: { tags: [physical], effects: [damage: { formula: 15 }] }
hit_20: { tags: [physical], effects: [damage: { formula: 20 }] }
hit_30: { tags: [physical], effects: [damage: { formula: 30 }] }
hit_40: { tags: [physical], effects: [damage: { formula: 40 }] }
hit_50: { tags: [physical], effects: [damage: { formula: 50 }] }
hit_60: { tags: [physical], effects: [damage: { formula: 60 }] }

fire_5: { tags: [spell], effects: [damage: { formula: 5, element: fire }] }
fire_10: { tags: [spell], effects: [damage: { formula: 10, element: fire }] }
fire_15: { tags: [spell], effects: [damage: { formula: 15, element: fire }] }
fire_20: { tags: [spell], effects: [damage: { formula: 20, element: fire }] }
fire_30: { tags: [spell], effects: [damage: { formula: 30, element: fire }] }
ice_10: { tags: [spell], effects: [damage: { formula: 10, element: ice }] }

heal_20: { tags: [spell], scope: one_ally, effects: [heal: { formula: 20 }] }
heal_30: { tags: [spell], scope: one_ally, effects: [heal: { formula: 30 }] }
