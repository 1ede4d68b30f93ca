fn blow(a, b, power) { power * a.atk / b.def }

// The best multiplier that one of the attacker's own types has on the defender.
fn edge(attacker, defender) {
    let best = 0;
    for type in attacker.tags { best = max(best, defender.resistance(type)); }
    best
}

// Above 0 if the creature has the better of the foe's types.
fn matchup(creature, foe) { edge(creature, foe) - edge(foe, creature) }
