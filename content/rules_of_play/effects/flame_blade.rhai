//! The holder's physical hits are sure, critical and fiery.
fn on_will_deal_hit(unit, hit) {
    if !hit.has_tag("physical") { return; }
    hit.element = "fire";
    hit.accuracy = 100;
    hit.critical_chance = 100;
}
