use serde_json::json;

use super::*;

fn sheet(text: &str) -> Packs {
    base().sheet("tuning.csv", text)
}

fn changes(packs: &Packs) -> Vec<String> {
    clean(packs).changes.iter().map(ToString::to_string).collect()
}

#[test]
fn an_export_lists_each_number_once_and_changes_nothing() {
    let resolved = clean(&base());
    let units = "path,value,pack\nunits.beast.stats.mhp,1400,base\nunits.beast.stats.atk,10,base\n\
                 units.beast.resistances.ice,0.5,base\nunits.wolf.stats.atk,12,base\n";
    assert_eq!(resolved.export("units").unwrap(), units);
    let grid = "path,fire,ice\nelements.resistances.icy,weak,\nunits.beast.resistances,,0.5\n";
    assert_eq!(resolved.export_resistances(), grid);
    let again = clean(&sheet(&resolved.export("").unwrap()).sheet("grid.csv", grid));
    assert_eq!((again.changes, again.hash), (Vec::new(), resolved.hash));
}

#[test]
fn the_grid_of_a_pack_without_elements_still_loads() {
    let grid = clean(&alone(&[])).export_resistances();
    assert_eq!(changes(&alone(&[]).sheet("grid.csv", grid)), [""; 0]);
}

#[test]
fn a_key_with_odd_characters_keeps_its_own_row() {
    let packs = alone(&[("units.yaml", r#"a.b: { stats: { atk: 1, "atk\uFEFF": 2, " ": 3, "x[0]": 4, "p,q": 5 } }"#)]);
    let export = clean(&packs).export("").unwrap();
    assert_eq!((export.lines().count(), changes(&packs.sheet("all.csv", export))), (6, Vec::new()));
}

#[test]
fn an_edited_template_row_reaches_its_children() {
    let edited = sheet(&clean(&base()).export("units").unwrap().replace("1400", "1500"));
    assert_eq!(changes(&edited), ["units.beast.stats.mhp: 1400 -> 1500 (tuning.csv B2)"]);
    assert_eq!(value(&clean(&edited), "units.bear.stats.mhp"), 1500);
}

#[test]
fn a_grid_changes_and_fills_cells() {
    let resolved = clean(&sheet("path,fire,ice\nelements.resistances.icy,150%,-1\nunits.wolf.resistances,weak,\n"));
    assert_eq!(value(&resolved, "elements.resistances.icy"), json!({ "fire": 1.5, "ice": -1 }));
    assert_eq!(value(&resolved, "units.wolf.resistances"), json!({ "ice": 0.5, "fire": "weak" }));
}

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    let path = "effects.regen.params.rate";
    for (text, cell) in [
        (format!("path,value\n{path},0.25"), "B2"),
        (format!("\u{feff}Path;Value\r\n{path};0,25\r\n"), "B2"),
        (format!("Balance, v2\n\n,,\npath,value,why\n\n{path},\"0,25\",path\n,,\n"), "B6"),
        (format!("sep=;\npath;value\n\"{path}\"; 25 % \n"), "B2"),
        (format!("\tvalue\tpath\n\t2.5E-01\t{path}\n\t\tEffects\n"), "B2"),
        (format!("path,value\n#{path},9\n{path},.25\n{path},.25\n"), "B3"),
    ] {
        assert_eq!(changes(&sheet(&text)), [format!("{path}: 0.5 -> 0.25 (tuning.csv {cell})")], "{text}");
    }
}

#[test]
fn a_number_means_what_its_field_and_its_marks_say() {
    for (path, text, number) in [
        ("effects.regen.params.percent", "12%", 12.0),
        ("skills.bite.accuracy", "12%", 12.0),
        ("skills.bite.effects.damage.variance", "7,1%", 0.071),
        ("units.beast.stats.mhp", "1.400", 1400.0),
        ("units.beast.stats.mhp", "1\u{a0}500", 1500.0),
        ("units.beast.stats.mhp", "1.500,00", 1500.0),
        ("units.beast.stats.mhp", "1,500,000", 1_500_000.0),
        ("effects.regen.params.rate", "0,125", 0.125),
        ("effects.regen.params.power", "\u{2212}2", -2.0),
    ] {
        assert_eq!(value(&clean(&sheet(&format!("path;value\n{path};{text}"))), path).as_f64(), Some(number), "{text}");
    }
}

#[test]
fn what_is_wrong_or_ambiguous_names_its_cell() {
    for (row, parts) in [
        ("units.wolf.stats.atk,\"1,500\"", ["cell B3", "could mean 1.5 or 1500"]),
        ("effects.regen.params.power,12%", ["cell B3", "could mean 0.12 or 12"]),
        ("units.wolf.stats.atk,#DIV/0!", ["cell B3", "formula fails"]),
        ("skills.bite.accuracy,1/2/2024", ["cell B3", "expected a number"]),
        ("units.wolf.stats.atk,NaN", ["cell B3", "expected a number"]),
        ("units.wolf.stats.atk,1e999", ["cell B3", "expected a number"]),
        ("effects.regen.params.rate,0,25", ["cell C3", "needs quotes"]),
        ("units.wolf.stats.atk;5", ["cell A3", "not separated"]),
        ("units.wlof.stats.atk,5", ["cell A3", "did you mean `wolf`"]),
        ("effects.regen.params.rat,5", ["cell A3", "did you mean `rate`"]),
        ("units.wolf.stats,5", ["cell B3", "not one value"]),
        ("units.wolf.stats.atk,", ["cell A3", "stays as it is"]),
        (",5", ["cell B3", "no path"]),
        ("\"units.wolf.stats.atk,5\nunits.wolf.stats.mhp,5", ["cell A3", "never closed"]),
        ("units.wolf.stats.atk,5\nunits.wolf.stats.atk,6", ["cell B4", "in cell B3"]),
    ] {
        assert_reports(&sheet(&format!("path,value\n\n{row}\n")), &parts);
    }
    assert_reports(&sheet("path;value\nunits.wolf.stats.atk;1.500"), &["cell B2", "could mean"]);
    assert_reports(&sheet("units.wolf.stats.atk,5"), &["no header"]);
}

#[test]
fn a_name_that_starts_like_a_formula_stays_text() {
    let packs =
        alone(&[("elements.yaml", "elements: ['=1+1', '@a']\nresistances: { '=x': { '=1+1': -1, '@a': '+w' } }")]);
    let grid = clean(&packs).export_resistances();
    assert_eq!(grid, "path,'=1+1,'@a\n\"elements.resistances.\"\"=x\"\"\",-1,'+w\n");
    let resolved = clean(&packs.sheet("grid.csv", grid.replace("-1", "3")));
    assert_eq!(value(&resolved, "elements.resistances"), json!({ "=x": { "=1+1": 3, "@a": "+w" } }));
}

#[test]
fn set_tries_numbers_formulas_lists_and_unset_keys() {
    let packs = base()
        .set("units.bear.stats.atk = 50")
        .set("skills.bite.accuracy=if b.hp == 1 { 100 } else { 50 }")
        .set("units.wolf.skills=[a, b]")
        .set("skills.bite.hits=2");
    assert_eq!(
        changes(&packs),
        [
            "units.bear.stats.atk: 10 -> 50 (--set)",
            "skills.bite.accuracy: 90 -> \"if b.hp == 1 { 100 } else { 50 }\" (--set)",
            "units.wolf.skills: [\"bite\"] -> [\"a\",\"b\"] (--set)",
            "skills.bite.hits: unset -> 2 (--set)",
        ]
    );
    assert_reports(&base().set("units.bear.stats.atk"), &["path=value"]);
    assert_reports(&base().set("units.dragon=1"), &["has no `dragon`"]);
    assert_reports(&base().set("effects.regen.params.rate=fast"), &["expected a number"]);
}

#[test]
fn a_failed_formula_is_no_comment() {
    for failed in ["#REF!", "#N/A", "#NAME?", "#DIV/0!", "#BEZUG!", "#¡REF!", "#NV"] {
        assert_reports(&sheet(&format!("path,value\n{failed},5\n")), &["cell A2", "formula fails"]);
        assert_reports(&sheet(&format!("path,value\nskills.bite.name,{failed}\n")), &["cell B2", "formula fails"]);
        assert_reports(&sheet(&format!("path,{failed}\nunits.beast.stats,5\n")), &["cell B1", "formula fails"]);
    }
    assert_eq!(changes(&sheet("path,value\n#units.beast.stats.atk,5\n# NOT YET!,5\n#TODO,5\n")), [""; 0]);
}
