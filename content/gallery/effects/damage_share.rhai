//! Before shields, {percent}% of any damage to another ally moves to the holder, and is never moved again.
const EFFECT = #{ tags: ["buff"], priority: 10, params: #{ percent: 65 } };

fn on_ally_absorb_damage(unit, damage) {
    if !damage.redirected { damage.redirect(unit, damage.amount * this.percent / 100); }
}
