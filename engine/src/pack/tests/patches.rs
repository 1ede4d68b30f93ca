use serde_json::json;

use super::*;

fn patched(patch: &str) -> Resolved {
    clean(&with_mod(base(), "mod", patch))
}

#[test]
fn set_changes_one_value_and_says_who_did() {
    let resolved = patched("set:\n  effects.regen.params.percent: 15\n  skills.bite.effects.damage.variance: 0.1");
    assert_eq!(value(&resolved, "effects.regen.params"), json!({ "percent": 15, "rate": 0.5, "power": 3 }));
    assert_eq!(value(&resolved, "skills.bite.effects.0"), json!({ "damage": { "formula": "a.atk", "variance": 0.1 } }));
    let settings = resolved.settings("effects.regen.params").unwrap().0;
    assert_eq!(settings.iter().map(|setting| setting.pack()).collect::<Vec<_>>(), ["mod", "base", "base"]);
    assert_eq!(settings[0].span().to_string(), "mod/patch.yaml:2:33");
}

#[test]
fn an_item_of_a_list_goes_by_name_or_by_position() {
    for path in ["effects.apply.turns", "effects.1.apply.turns", "effects[1].apply.turns", "\"effects\".apply.turns"] {
        let resolved = clean(&base().set(format!("skills.bite.{path}=5")));
        assert_eq!(resolved.changes[0].to_string(), "skills.bite.effects.apply.turns: 2 -> 5 (--set)");
    }
}

#[test]
fn a_patch_to_a_template_reaches_its_children() {
    let resolved = patched("set: { units.beast.stats.mhp: 50, units.beast.stats.atk: 1, units.bear.stats.atk: 30 }");
    assert_eq!(value(&resolved, "units.wolf.stats"), json!({ "mhp": 50, "atk": 12 }));
    assert_eq!(value(&resolved, "units.bear.stats"), json!({ "mhp": 50, "atk": 30 }));
    let shown = resolved.settings("units.wolf.stats").unwrap().to_string();
    assert_eq!(shown, "units.wolf\n  stats.mhp  50  mod, like beast\n  stats.atk  12  base\n");
}

#[test]
fn what_is_removed_from_a_child_does_not_come_back_from_its_template() {
    let resolved = patched("remove: [units.wolf.effects.regen, units.bear.stats.atk, units.bear.skills.bite]");
    assert_eq!(value(&resolved, "units.wolf.effects"), json!([]));
    assert_eq!(value(&resolved, "units.bear.effects"), json!(["regen"]));
    assert_eq!(value(&resolved, "units.bear.stats"), json!({ "mhp": 1400 }));
    assert_eq!(value(&resolved, "units.bear.skills"), json!([]));
    assert_eq!(value(&resolved, "units.wolf.skills"), json!(["bite"]));
}

#[test]
fn replace_merges_nothing() {
    let resolved =
        patched("replace: { skills.bite.ranks: [800], units.wolf.stats: { atk: 1 }, units.bear: { name: B } }");
    assert_eq!(value(&resolved, "skills.bite.ranks"), json!([800]));
    assert_eq!(value(&resolved, "units.wolf.stats"), json!({ "atk": 1 }));
    assert_eq!(value(&resolved, "units.bear"), json!({ "name": "B" }));
}

#[test]
fn add_extends_lists_and_makes_keys() {
    let resolved =
        patched("add: { units.wolf.skills: [howl], units.beast.skills: claw, units.wolf.effect_rates.regen: 0 }");
    assert_eq!(value(&resolved, "units.wolf.skills"), json!(["bite", "claw", "howl"]));
    assert_eq!(value(&resolved, "units.wolf.effect_rates"), json!({ "regen": 0 }));
}

#[test]
fn remove_takes_whole_entries_scripts_and_steps() {
    let resolved = patched(
        "remove: [units.bear, effects.regen, skills.bite.effects.apply, skills.bite.ranks.0, skills.bite.ranks.1]",
    );
    assert_eq!(resolved.document.key("units").keys().collect::<Vec<_>>(), ["beast", "wolf"]);
    assert!(resolved.scripts.is_empty());
    assert_eq!(value(&resolved, "skills.bite.effects"), json!([{ "damage": { "formula": "a.atk", "variance": 0.2 } }]));
    assert_eq!(value(&resolved, "skills.bite.ranks"), json!([]));
}

#[test]
fn removing_many_entries_leaves_the_rest_in_order() {
    let ids = |step: usize, first: usize| (first..60).step_by(step).map(|number| format!("cub_{number}"));
    let added: String = ids(1, 0).map(|id| format!("units.{id}: {{}}, ")).collect();
    let removed: String = ids(2, 0).map(|id| format!("units.{id}, ")).collect();
    let packs = with_mod(base(), "litter", &format!("add: {{ {added} }}"));
    let patch = format!("remove: [{removed}]");
    let resolved = clean(&with(packs, "cull", "base: '*', litter: '*'", &[("patch.yaml", &patch)]));
    let expected: Vec<_> = ["beast", "wolf", "bear"].map(String::from).into_iter().chain(ids(2, 1)).collect();
    assert_eq!(resolved.document.key("units").keys().collect::<Vec<_>>(), expected);
}

#[test]
fn a_patch_that_does_not_fit_is_an_error() {
    for (patch, advice) in [
        ("set: { units.wlof.stats.atk: 1 }", "did you mean `wolf`"),
        ("set: { unit.wolf.stats.atk: 1 }", "did you mean `units`"),
        ("set: { units.wolf.stats.mph: 1 }", "did you mean `mhp`"),
        ("set: { effects.regen.params.precent: 1 }", "did you mean `percent`"),
        ("set: { effects.regen.params.percent: lots }", "expected a number"),
        ("set: { skills.bite.hits: 2 }", "goes under `add`"),
        ("set: { units.wolf.stats: { atk: 1 } }", "use `replace`"),
        ("set: { units: { wolf: {} } }", "as a whole"),
        ("set: { units..wolf: 1 }", "bad-path"),
        ("add: { units.wolf.stats.mhp: 1 }", "already there"),
        ("add: { units.wlof.stats.luck: 1 }", "did you mean `wolf`"),
        ("add: { elements.resistances.icey.ice: 1 }", "did you mean `icy`"),
        ("add: { effects.burn: {} }", "has no `burn`"),
        ("remove: [units.wolf.skills.bit]", "did you mean `bite`"),
        ("remove: [skills.bite.ranks.2]", "has no `2`"),
        ("replce: {}", "did you mean `replace`"),
    ] {
        assert_reports(&with_mod(base(), "mod", patch), &["error[", "mod/patch.yaml:1:", advice]);
    }
}

#[test]
fn unrelated_packs_that_change_one_value_are_both_named() {
    let set = "set: { units.wolf.stats.atk: 1 }";
    for (first, second) in [
        (set, "set: { units.wolf.stats.atk: 2 }"),
        (set, "replace: { units.wolf.stats: {} }"),
        (set, "replace: { units.wolf: {} }"),
        (set, "remove: [units.wolf]"),
        ("remove: [units.wolf]", set),
        ("remove: [units.beast.stats.mhp]", "set: { units.wolf.stats.mhp: 2 }"),
        ("add: { units.wolf.name: A }", "add: { units.wolf.name: B }"),
        ("add: { units.wolf.skills: [a] }", "replace: { units.wolf.skills: [b] }"),
        ("set: { skills.bite.effects.0.damage.variance: 0 }", "set: { skills.bite.effects.damage.variance: 1 }"),
    ] {
        let packs = with_mod(with_mod(base(), "one", first), "two", second);
        assert_reports(&packs, &["warning[pack-conflict]", "`one` and `two` both change", "one/patch.yaml:1:"]);
    }
    let both = with_mod(with_mod(base(), "one", set), "two", "set: { units.wolf.stats.atk: 2 }");
    assert_eq!(value(&both.resolve().unwrap(), "units.wolf.stats.atk"), 2);
}

#[test]
fn unrelated_packs_that_define_one_script_or_id_are_both_named() {
    for (file, texts) in
        [("regen.rhai", ["", ""]), ("burn.rhai", ["", ""]), ("units.yaml", ["imp: {}", "imp: { name: I }"])]
    {
        let one = with(base(), "one", "base: '*'", &[(file, texts[0])]);
        assert_reports(
            &with(one, "two", "base: '*'", &[(file, texts[1])]),
            &["warning", "`one` and `two` both change"],
        );
    }
    let tuned = with_mod(base(), "one", "set: { effects.regen.params.percent: 1 }");
    assert_reports(&with(tuned, "two", "base: '*'", &[("regen.rhai", "")]), &["`one` and `two` both change"]);
}

#[test]
fn packs_that_agree_or_know_each_other_do_not_conflict() {
    let one = with_mod(base(), "one", "set: { units.wolf.stats.atk: 1 }\nadd: { units.wolf.skills: [a] }");
    let two = with_mod(
        one,
        "two",
        "set: { units.wolf.stats.atk: 1, units.wolf.stats.mhp: 2 }\nadd: { units.wolf.skills: [b] }",
    );
    assert_eq!(value(&clean(&two), "units.wolf.skills"), json!(["bite", "a", "b"]));
    let files = [("patch.yaml", "set: { units.wolf.stats.atk: 3 }"), ("effects/regen.rhai", "//! New.")];
    let resolved = clean(&with(two, "three", "one: '*', two: '*'", &files));
    assert_eq!(value(&resolved, "units.wolf.stats.atk"), 3);
    assert_eq!(resolved.scripts["regen"].pack, "three");
}

/// The formulas that `skill` ends with under unrelated mods, and how many warnings there are.
fn combo(skill: &str, patches: &[&str]) -> (serde_json::Value, usize) {
    let skills = "combo: { effects: [damage: { formula: 10 }, damage: { formula: 20 }, heal: { formula: 30 }] }
child: { like: combo }\ntwin: { like: combo }";
    let mods = patches.iter().enumerate();
    let packs =
        mods.fold(alone(&[("skills.yaml", skills)]), |packs, (n, patch)| with_mod(packs, &format!("mod{n}"), patch));
    let resolved = packs.resolve().unwrap();
    assert!(!resolved.diagnostics.iter().any(|problem| problem.is_error()), "{:?}", resolved.diagnostics);
    let settings = resolved.settings(&format!("skills.{skill}.effects")).unwrap();
    (settings.0.iter().map(|setting| setting.value()).collect(), resolved.diagnostics.len())
}

#[test]
fn a_position_is_the_one_that_its_author_saw() {
    let (trim, boost) = ("remove: [skills.combo.effects.0]", "set: { skills.combo.effects.1.damage.formula: 99 }");
    assert_eq!(combo("combo", &[trim, boost]), (json!([99, 30]), 0));
    assert_eq!(combo("combo", &[boost, trim]), (json!([99, 30]), 0));
    assert_eq!(combo("combo", &[trim, "remove: [skills.combo.effects.2]"]), (json!([20]), 0));
    // What is gone is not replaced by its neighbour.
    assert_eq!(combo("combo", &[trim, trim]), (json!([20, 30]), 1));
    assert_eq!(combo("combo", &["remove: [skills.combo.effects.1]", boost]), (json!([10, 30]), 1));

    let children = "remove: [skills.child.effects.2]\nset: { skills.twin.effects.1.damage.formula: 99 }";
    assert_eq!(combo("child", &[trim, children]), (json!([20]), 0));
    assert_eq!(combo("twin", &[trim, children]), (json!([99, 30]), 0));

    let more = "add: { skills.combo.effects: [heal: { formula: 40 }] }";
    assert_eq!(combo("combo", &[more, "set: { skills.combo.effects.heal.formula: 5 }"]), (json!([10, 20, 5, 40]), 0));
    assert_eq!(combo("combo", &[more, "remove: [skills.combo.effects.heal]"]), (json!([10, 20, 40]), 0));
}

#[test]
fn a_position_counts_what_required_packs_have_changed() {
    let packs = with_mod(base(), "trim", "remove: [skills.bite.ranks.0]");
    let packs = with(packs, "boost", "trim: '*'", &[("patch.yaml", "set: { skills.bite.ranks.0: 7 }")]);
    assert_eq!(value(&clean(&packs), "skills.bite.ranks"), json!([7]));
    assert_eq!(value(&clean(&packs.set("skills.bite.ranks.0=8")), "skills.bite.ranks"), json!([8]));
}
