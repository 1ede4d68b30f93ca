// What the rules in units.yaml weigh. Lower is better.

// Whether a spell that is being cast, by either side, will land on this tile.
fn threatened(tile) {
    battle.units.some(|unit| unit.has("chanting") && distance(tile, unit.effect("chanting").tile) <= skill_param("cinderfall", "radius"))
}

// Breaks ties towards the middle column. `lowest` takes the first of equals, which would draw both sides west.
fn off_centre(tile) { abs(column(tile) - 3) / 1000 }

// How poor a tile is for a unit that likes to stand `gap` steps from a foe, and best of all behind it.
fn drawback(unit, tile, gap) {
    let best = 100;
    let crowding = 0;
    for foe in unit.foes {
        let steps = distance(tile, tile_of(foe));
        let cost = 3 * abs(steps - gap) + foe.hp / 100;
        cost += if steps == gap { #{ back: 0, side: 1, front: 2 }[face_struck(tile, foe)] } else { 2 };
        best = min(best, cost);
        if steps < gap { crowding += 2; }
    }
    best + crowding + off_centre(tile) + if threatened(tile) { 20 } else { 0 }
}

// A gain no bigger than a tie-break is not worth a walk.
fn improves(unit, tile, gap) { drawback(unit, tile, gap) + 0.01 < drawback(unit, tile_of(unit), gap) }

// Allies less foes under a blast on this tile. An ally counts double.
fn blast_cost(unit, tile) {
    let radius = skill_param("cinderfall", "radius");
    2 * unit.allies.filter(|ally| in_range(tile, ally, 0, radius)).len() - unit.foes.filter(|foe| in_range(tile, foe, 0, radius)).len()
}
