//! Settles who chooses: a script that waits, the AI, or the host.
const EFFECT = #{ stacking: "separate", params: #{ how: "wait" } };

fn on_decision(unit, decision) {
    cue("by_host", decision.by_host);
    if this.how == "wait" { decision.wait(); }
    if this.how == "ai" { decision.use_ai(); }
    if this.how == "host" { decision.ask_host(); }
}
