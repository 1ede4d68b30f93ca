//! Deals {amount} every 4 ticks; a refresh keeps the time left, up to {percent}% of the new duration.
const EFFECT = #{
    tags: ["debuff"], duration: #{ ticks: 20 }, pulse: #{ ticks: 4 }, stacking: "refresh",
    params: #{ amount: 5, percent: 30 },
};

fn on_pulse(unit, pulse) { unit.damage(this.amount * pulse.scale); }

fn on_reapply(unit, application) {
    let base = this.time_left;
    if base != () {
        this.time_left = base + min(application.time_before ?? 0, floor(base * this.percent / 100));
    }
}
