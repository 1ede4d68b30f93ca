//! The holder has the skills, tags and base stats, HP apart, that its model had at the casting.
const EFFECT = #{ stacking: "replace", params: #{ model: () }, state: #{ form: () } };

fn on_apply(unit, application) {
    let model = this.model ?? unit;
    this.form = #{ skills: model.skills, tags: model.tags, stats: model.base_stats };
}

fn modify_known_skills(unit, skills) { if this.form != () { skills.list = this.form.skills; } }

fn modify_tags(unit, tags) { if this.form != () { tags.list = this.form.tags; } }

// Order 0 replaces the base, so buffs and debuffs still apply.
fn modify_stat(unit, stat) {
    if this.form != () && stat.name != "mhp" { stat.set(this.form.stats[stat.name], 0); }
}
