//! When it falls, its tamer picks who goes in. The AI picks the best match for the foe.
const EFFECT = #{ hidden: true, stays: true };

fn on_will_judge(unit, clock) {
    let bench = unit.team.reserves;
    if unit.alive || bench.is_empty() { return; }
    for foe in unit.foes { bench.sort(|x, y| matchup(y, foe) - matchup(x, foe)); }
    unit.swap_with(unit.ask("replacement", bench, #{ prompt: "Who goes in?", ai: bench[0] }));
}
