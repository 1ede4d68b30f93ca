elements: [physical]
default_element: physical

# Words that any resistance table can use in place of a number.
affinities: { weak: 2, neutral: 1, resistant: 0.5, immune: 0, absorbs: -1 }
