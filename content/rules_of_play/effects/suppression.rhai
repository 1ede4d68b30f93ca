//! Mutes, freezes or suspends the holder's buffs.
const EFFECT = #{ params: #{ how: "suspend" } };

fn modify_effect(unit, status) {
    if !status.effect.has_tag("buff") { return; }
    if this.how == "mute" { status.mute(); }
    if this.how == "freeze" { status.freeze(); }
    if this.how == "suspend" { status.suspend(); }
}
