elements: [fire, ice, water]
