//! The holder absorbs fire, is immune to poison, and counts as rock.
fn modify_resistance(unit, stat) { if stat.element == "fire" { stat.set(-1); } }

fn modify_effect_rate(unit, rate) { if rate.effect == "poison" { rate.set(0); } }

fn modify_tags(unit, tags) { tags.add("rock"); tags.remove("steel"); }

fn modify_known_skills(unit, skills) { skills.add("fire_10"); skills.remove("ice_10"); }
