elements: [flame, tide, leaf, stone, gale]
# A creature's types are its tags. With two, both entries multiply.
chart:
  flame: { leaf: 2, flame: 0.5, tide: 0.5, stone: 0.5 }
  tide: { flame: 2, stone: 2, tide: 0.5, leaf: 0.5 }
  leaf: { tide: 2, stone: 2, leaf: 0.5, flame: 0.5, gale: 0.5 }
  stone: { flame: 2, gale: 2, stone: 0.5 }
  gale: { leaf: 2, stone: 0.5 }
