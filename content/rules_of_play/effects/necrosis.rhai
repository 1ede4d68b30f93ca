//! Swallows the next {left} healing.
const EFFECT = #{ priority: -5, state: #{ left: 40 } };

fn on_will_take_healing(unit, healing) {
    let swallowed = min(this.left, floor(healing.total));
    healing.add(-swallowed, 1000);
    this.left -= swallowed;
    if this.left == 0 { this.remove(); }
}
