//! On a team: a unit that joins it loses an eighth of its max HP.
fn on_did_join(unit, arrival) { unit.lose("hp", unit.mhp / 8); }
