// At power 100, an attack against an equal defence deals the attacking stat.
fn blow(attack, defence, power) { power / 100 * 2 * attack * attack / max(1, attack + defence) }

fn physical(a, b, power) { blow(a.atk, b.def, power) }
fn magical(a, b, power) { blow(a.mag, b.res, power) }

fn hp_percent(unit) { 100 * unit.hp / unit.mhp }

// The XP that takes a hero from this level to the next.
fn xp_to_next(level) { 10 * level * (level + 1) }

// What the other teams are worth, the fallen included.
fn xp_of_foes(unit) {
    let total = 0;
    for team in battle.teams {
        if team == unit.team { continue; }
        for foe in team.members { total += foe.xp_reward; }
    }
    total
}

// Ranks 1 and 2 are the front row. The others are sheltered while one of those two stands.
fn in_back_row(unit) { unit.rank > 2 && unit.allies.some(|ally| ally.rank <= 2) }

fn facing_boss(unit) { unit.foes.some(|foe| foe.has_tag("boss")) }
fn facing_wind_up(unit) { unit.foes.some(|foe| foe.charging != ()) }
