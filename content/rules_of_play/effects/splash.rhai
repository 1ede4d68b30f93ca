//! Each hit also strikes whoever stands behind its target.
fn on_did_deal_hit(unit, hit) {
    for foe in unit.foes { if foe.rank == hit.target.rank + 1 { unit.strike("hit_5", foe); } }
}
