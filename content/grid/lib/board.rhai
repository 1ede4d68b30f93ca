// A tile is named as in chess: columns a to g run east, and rows 1 to 7 run north.

fn column(tile) { "abcdefg".index_of(tile.sub_string(0, 1)) }
fn row(tile) { "1234567".index_of(tile.sub_string(1, 1)) }
fn tile_at(x, y) { "abcdefg".sub_string(x, 1) + "1234567".sub_string(y, 1) }
fn tile_of(unit) { unit.effect("footing").tile }

// Steps between two tiles, with no diagonals. Walls stop feet, but not arrows or spells.
fn distance(from, to) { abs(column(from) - column(to)) + abs(row(from) - row(to)) }
fn in_range(tile, unit, near, far) { distance(tile, tile_of(unit)) in near..=far }

// Every tile of the board within `far` of a tile, that one included.
fn tiles_around(tile, far) {
    let x = column(tile);
    let y = row(tile);
    let tiles = [];
    for i in max(0, x - far)..=min(6, x + far) {
        let left = far - abs(i - x);
        for j in max(0, y - left)..=min(6, y + left) { tiles.push(tile_at(i, j)); }
    }
    tiles
}

// Where a unit can walk to. It passes through allies, but not through walls or foes.
fn walkable(unit) {
    let blocked = battle.effect("board").walls + unit.foes.map(|foe| tile_of(foe));
    let found = [tile_of(unit)];
    let edge = found;
    for _step in 0..unit.stride {
        let next = [];
        for from in edge {
            for tile in tiles_around(from, 1) {
                if tile in found || tile in blocked { continue; }
                found.push(tile);
                next.push(tile);
            }
        }
        edge = next;
    }
    let taken = unit.allies.map(|ally| tile_of(ally));
    found.filter(|tile| !(tile in taken)).order()
}

// The way from one tile to another. An exact diagonal counts as east or west.
fn heading(from, to) {
    let east = column(to) - column(from);
    let north = row(to) - row(from);
    if abs(north) > abs(east) { return if north > 0 { "north" } else { "south" }; }
    if east > 0 { "east" } else { "west" }
}

// Which face of a unit a blow from this tile strikes.
fn face_struck(tile, unit) {
    let footing = unit.effect("footing");
    if heading(footing.tile, tile) == footing.facing { return "front"; }
    if heading(tile, footing.tile) == footing.facing { "back" } else { "side" }
}
