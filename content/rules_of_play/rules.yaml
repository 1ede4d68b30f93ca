stats: [luck]
stat_ranges:
  luck: { max: 20 }
pools:
  rage: { max: 100, start: 0 }
slots: [hand, finger]
inputs: { grade: 0 }
