//! Stands on {tile}, facing {facing}.
const EFFECT = #{ stays: true, params: #{ start: "a1", looks: "east" }, state: #{ tile: "", facing: "" } };

fn on_apply(unit, application) {
    this.tile = this.start;
    this.facing = this.looks;
}

// A unit turns towards the tile or the unit that it aims at.
fn on_will_act(unit, action) {
    let aim = action.option ?? tile_of(action.target);
    if aim != this.tile { this.facing = heading(this.tile, aim); }
}
