//! Calls out the clock's hooks, and what happens to its holder.
const EFFECT = #{ stays: true };

fn on_battle_began(unit, clock) { cue("battle_began", unit); }
fn on_round_began(unit, clock) { cue("round_began", #{ round: battle.round, unit: unit }); }
fn on_round_ended(unit, clock) { cue("round_ended", unit); }
fn on_any_round_ended(unit, clock) { cue("any_round_ended"); }
fn on_turn_ended(unit, turn) {
    cue("turn_ended", #{ acted: turn.acted, moved: turn.moved, skipped: turn.skipped, turn: battle.turn, actor: battle.actor });
}
fn on_battle_ended(unit, ending) { cue("battle_ended", ending.winner?.id); }
fn on_did_fall(unit, fall) { cue("did_fall", #{ source: fall.source, skill: fall.skill }); }
fn on_did_revive(unit, revival) { cue("did_revive", revival.amount); }
fn on_did_move(unit, shift) { cue("did_move", #{ from: shift.from, to: shift.to }); }
fn on_did_lose_effect(unit, removal) { cue("lost", #{ effect: removal.effect, stacks: removal.instance?.stacks }); }
