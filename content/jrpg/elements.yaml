# `physical`, the element of damage that names none, and the words for multipliers come from the standard pack.
elements: [fire, ice, water, lightning, wind, holy]

resistances:
  frozen: { fire: weak, ice: immune, water: resistant, lightning: neutral }
  burning: { fire: absorbs, ice: weak, water: weak }

# Attack type against the defender's tags. It multiplies with the defender's own table.
chart:
  physical: { armoured: resistant }
  lightning: { armoured: weak, flying: 1.5 }
  wind: { flying: weak }
  holy: { undead: weak }
