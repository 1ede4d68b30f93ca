//! Each debuff pulses at triple strength, and ends.
const EFFECT = #{ instant: true };

fn on_apply(unit, application) {
    for debuff in unit.effects_tagged("debuff") {
        debuff.pulse(3);
        debuff.remove();
    }
}
