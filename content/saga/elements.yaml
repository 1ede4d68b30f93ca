elements: [fire, frost, light]
chart:
  light: { undead: weak }
