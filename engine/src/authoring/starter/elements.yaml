# The kinds of damage. Damage that names none is physical.
elements: [fire]
