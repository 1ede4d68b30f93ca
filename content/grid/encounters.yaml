# An even fight: each side is the other's mirror image.
#   7 . . . . . . .
#   6 F . . # . . F
#   5 . . . . . . .
#   4 . W # . # W .
#   3 . . . . . . .
#   2 K . . # . . K
#   1 . . . . . . .
#     a b c d e f g
courtyard:
  field: [flanking, { effect: board, params: { walls: [c4, d2, d6, e4] } }]
  teams:
    amber:
      - { unit: warden, name: Amber Warden, effects: [{ effect: footing, params: { start: b4, looks: east } }] }
      - { unit: fowler, name: Amber Fowler, effects: [{ effect: footing, params: { start: a6, looks: east } }] }
      - { unit: kindler, name: Amber Kindler, effects: [{ effect: footing, params: { start: a2, looks: east } }] }
    slate:
      - { unit: warden, name: Slate Warden, effects: [{ effect: footing, params: { start: f4, looks: west } }] }
      - { unit: fowler, name: Slate Fowler, effects: [{ effect: footing, params: { start: g6, looks: west } }] }
      - { unit: kindler, name: Slate Kindler, effects: [{ effect: footing, params: { start: g2, looks: west } }] }

# Four travellers are caught between hounds (h) and their masters (w, f).
#   7 . . f w . . .
#   6 . . . . . # .
#   5 . # . . . . .
#   4 . . . W . . .
#   3 . . K H F # .
#   2 . # . . . . .
#   1 h . . . . . h
#     a b c d e f g
waylaid:
  field: [flanking, { effect: board, params: { walls: [b2, b5, f3, f6] } }]
  teams:
    travellers:
      - { unit: warden, effects: [{ effect: footing, params: { start: d4, looks: north } }] }
      - { unit: fowler, effects: [{ effect: footing, params: { start: e3, looks: north } }] }
      - { unit: kindler, effects: [{ effect: footing, params: { start: c3, looks: north } }] }
      - { unit: herbalist, effects: [{ effect: footing, params: { start: d3, looks: north } }] }
    poachers:
      - { unit: warden, name: Poacher Chief, effects: [{ effect: footing, params: { start: d7, looks: south } }] }
      - { unit: fowler, name: Poacher, effects: [{ effect: footing, params: { start: c7, looks: south } }] }
      - { unit: hound, effects: [{ effect: footing, params: { start: a1, looks: east } }] }
      - { unit: hound, effects: [{ effect: footing, params: { start: g1, looks: west } }] }
