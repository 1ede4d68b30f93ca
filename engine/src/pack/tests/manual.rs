//! The examples in docs/mods.md and docs/spreadsheets.md.

use serde_json::json;

use super::*;

const MODS: &str = include_str!("../../../../docs/mods.md");
const SPREADSHEETS: &str = include_str!("../../../../docs/spreadsheets.md");

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| Some(block.strip_prefix(language)?.trim_start()))
}

#[test]
fn the_example_mod_does_what_it_says() {
    let file = |block: &str| (block.lines().next().unwrap().trim_start_matches("# ").to_owned(), block.into());
    let resolved = clean(&Packs::new().add_files(blocks(MODS, "yaml").map(file)));
    assert_eq!(value(&resolved, "effects.poison.params.percent"), 12);
    assert_eq!(value(&resolved, "skills.frost_bolt.scope"), "one_foe");
    assert_eq!(value(&resolved, "elements.resistances.fiery"), json!({ "fire": 0, "ice": 2 }));
}

#[test]
fn the_example_sheet_changes_its_four_cells() {
    let sheet = blocks(SPREADSHEETS, "csv").next().unwrap();
    let changes = clean(&Packs::new().add_built_in("skirmish").sheet("boss.csv", sheet)).changes;
    assert_eq!(changes.iter().map(|change| change.new.as_f64().unwrap()).collect::<Vec<_>>(), [50.0, 20.0, 0.25, 1.5]);
}

#[test]
fn the_listings_are_what_is_printed() {
    let listing = |page| blocks(page, "console").next().unwrap().split_once('\n').unwrap().1.replace('\r', "");
    let built_in = |id| clean(&Packs::new().add_built_in(id));
    assert_eq!(built_in("hard_mode").settings("units.golem.stats").unwrap().to_string(), listing(MODS));
    assert_eq!(built_in("skirmish").export("elements.resistances").unwrap(), listing(SPREADSHEETS));
}
