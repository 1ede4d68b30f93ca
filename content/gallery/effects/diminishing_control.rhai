//! Effects tagged {category} last 100%, 50%, 25% and then fail, until {rest} ticks after the last one ended.
// Hold one instance for each category.
const EFFECT = #{
    stacking: "separate", params: #{ category: "stunning", rest: 15 }, state: #{ landed: 0, ended_at: 0 },
};

fn on_will_gain_effect(unit, application) {
    if !application.has_tag(this.category) { return; }
    let free = unit.effects_tagged(this.category).is_empty();
    if free && battle.tick >= this.ended_at + this.rest { this.landed = 0; }
    if this.landed >= 3 {
        application.cancel();
    } else if application.duration != () {
        application.duration = floor(application.duration / 2 ** this.landed);
    }
}

fn on_did_gain_effect(unit, application) { if application.has_tag(this.category) { this.landed += 1; } }

fn on_did_lose_effect(unit, removal) { if removal.has_tag(this.category) { this.ended_at = battle.tick; } }
