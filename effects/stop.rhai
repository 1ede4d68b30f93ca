//! The holder's counter stands still, and it gets no turns or reactions.
// It lasts in ticks: a stopped unit has no turns to count.
const EFFECT = #{ tags: ["debuff"], duration: #{ ticks: 10 } };

fn on_ctr_will_change(unit, change) {
    if change.delta > 0 { change.cancel(); }
}

// The counter may already be full, and under rounds there is none.
fn on_turn_check(unit, check) { check.deny(); }

// No reactions either. A turn that has already passed the check goes ahead.
fn modify_can_act(unit, stat) {
    if battle.actor != unit { stat.set(false); }
}
