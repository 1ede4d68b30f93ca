//! Someone takes the holder's place when it falls.
const EFFECT = #{ hidden: true, stays: true };

fn on_will_judge(unit, clock) {
    if unit.alive || unit.team.reserves.is_empty() { return; }
    unit.swap_with(unit.ask("relief", unit.team.reserves));
}

fn on_did_join(unit, arrival) { unit.team.gain("herb", 1); }
