//! Begins the Great Toll on every turn that follows {pause} ordinary ones.
const EFFECT = #{ hidden: true, params: #{ pause: 2 }, state: #{ waited: 0 } };

fn on_decision(unit, decision) {
    this.waited += 1;
    if this.waited > this.pause {
        this.waited = 0;
        decision.choose("great_toll");
    }
}
