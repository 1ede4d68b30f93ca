//! While the holder has MP, each hit's whole damage comes out of MP, and any excess is discarded.
const EFFECT = #{ tags: ["buff", "stealable"] };

fn on_absorb_damage(unit, damage) {
    if damage.hit != () && unit.mp >= 1 { unit.lose("mp", damage.absorb(damage.amount)); }
}
