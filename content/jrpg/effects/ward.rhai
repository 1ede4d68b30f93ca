//! Damage of the element {element} is {rate} times what it would be.
const EFFECT = #{ tags: ["buff"], duration: #{ turns: 3 }, params: #{ element: "fire", rate: 0.5 } };

fn modify_resistance(unit, stat) {
    if stat.element == this.element { stat.mult(this.rate); }
}
