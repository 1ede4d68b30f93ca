fn blow(a, b, power) { max(1, power + a.atk - b.def) }
