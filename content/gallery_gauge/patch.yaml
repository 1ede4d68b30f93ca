replace:
  rules.scheduler: { gauge: { speed: spd, threshold: 100 } }
