//! CSV tables define what YAML would, however a spreadsheet saves them.

use serde_json::{Value as Json, json};
use turnwright::{Diagnostic, Packs};

const RULES: &str = "
stats: [level, mhp, mmp, atk, spd, focus]
stat_rounding: { focus: none }
pools: { hp: { max: mhp }, mp: { max: mmp } }
slots: [hand, head]
tags: [undead, beast]
scheduler: { rounds: { speed: spd } }";
const SKILLS: &str = "
attack: { effects: [damage: { formula: a.atk }] }
spell: { abstract: true, params: { power: 1 }, effects: [damage: { formula: skill.power }] }";

fn packs_of(files: &[(&str, &[u8])]) -> Packs {
    let elements = "elements: [fire, ice]\naffinities: { weak: 2 }";
    let base = [("pack.yaml", "id: game"), ("rules.yaml", RULES), ("skills.yaml", SKILLS), ("elements.yaml", elements)];
    let all = base.map(|(path, text)| (path, text.as_bytes())).into_iter().chain(files.iter().copied());
    Packs::new().add_files(all.map(|(path, bytes)| (path.to_owned(), bytes.to_vec())))
}

fn packs(files: &[(&str, &str)]) -> Packs {
    packs_of(&files.iter().map(|(path, text)| (*path, text.as_bytes())).collect::<Vec<_>>())
}

fn hash(packs: &Packs) -> u64 {
    packs.load().unwrap_or_else(|errors| panic!("{errors}")).source().hash
}

fn value(packs: &Packs, path: &str) -> Json {
    let settings = packs.load().unwrap_or_else(|errors| panic!("{errors}")).source().settings(path).unwrap();
    json!(settings)[0]["value"].clone()
}

fn problems(packs: &Packs) -> Vec<Diagnostic> {
    packs.load().map_or_else(|errors| errors.0, |rules| rules.warnings().to_vec())
}

#[track_caller]
fn refused(packs: &Packs, code: &str, parts: &[&str]) {
    let found = problems(packs);
    let text = found.iter().map(ToString::to_string).collect::<String>();
    assert!(found.len() == 1 && found[0].code() == code && found[0].is_error(), "{text}");
    assert!(parts.iter().all(|part| text.contains(part)), "{text}");
}

#[track_caller]
fn same(section: &str, csv: &str, yaml: &str) {
    let of = |extension, text| hash(&packs(&[(&format!("{section}/more.{extension}"), text)]));
    assert_eq!(of("csv", csv), of("yaml", yaml));
}

#[test]
fn rows_are_the_entries_that_yaml_would_give() {
    same(
        "units",
        "ID,Name,Like,Level,MHP,HP,Fire,Tags,Skills,Shows Intent,AI.Weighted.Attack,data.icon\n\
         rat,7,,2,5 + a.level,3,weak,\"beast, undead\",attack,TRUE,2,007\n\
         king,,rat,9,,,0.5,,\"attack, { skill: attack, when: \"\"a.level > 3\"\" }\",,,\n",
        "rat: { name: '7', stats: { level: 2, mhp: 5 + a.level }, pools: { hp: 3 }, resistances: { fire: weak },
           tags: [beast, undead], skills: [attack], shows_intent: true, ai: { weighted: { attack: 2 } }, data: { icon: '007' } }
king: { like: rat, stats: { level: 9 }, resistances: { fire: 0.5 }, skills: [attack, { skill: attack, when: a.level > 3 }] }",
    );
    same(
        "skills",
        "id,like,Power,MP,Accuracy,Ranks,Options,Description\nzap,spell,12,3,90%,\"1,2\",\"fire, ice\",{power} damage",
        "zap: { like: spell, params: { power: 12 }, costs: { mp: 3 }, accuracy: 90, ranks: [1, 2], options: [fire, ice],
           description: '{power} damage' }",
    );
    same(
        "items",
        "id,slots,Stats,ATK,Ice\naxe,hand,{ spd: -1 },4,50%",
        "axe: { slots: [hand], stats: { spd: -1, atk: 4 }, resistances: { ice: 0.5 } }",
    );
    same("elements", "Element,Undead,Beast\nFire,2,\nice,,0.5", "chart: { fire: { undead: 2 }, ice: { beast: 0.5 } }");
    same("elements", "id,Fire,Ice\nbony,weak,0", "resistances: { bony: { fire: weak, ice: 0 } }");
}

#[test]
fn patches_sheets_and_single_values_reach_a_row_and_its_children() {
    let table = ("units.csv", "id,like,mhp,atk\nrat,,5,2\nking,rat,50,");
    let patched = packs(&[table, ("patch.yaml", "set: { units.rat.stats.atk: 3 }")]);
    assert_eq!(value(&patched, "units.king.stats.atk"), 3);
    assert_eq!(value(&packs(&[table]).set("units.rat.stats.atk=4"), "units.king.stats.atk"), 4);
    let sheet = packs(&[table]).load().unwrap().source().export("units").unwrap();
    assert_eq!(sheet.lines().count(), 1 + 3, "{sheet}");
    assert_eq!(value(&packs(&[table]).sheet("s", sheet.replace("atk,2", "atk,6")), "units.king.stats.atk"), 6);
}

#[test]
fn a_pack_maps_other_headings() {
    let manifest = "id: game\ntables: { units: { columns: { Key: id, Max HP: mhp, Sprite: data, Owner: ignore } } }";
    let mapped = packs(&[("pack.yaml", manifest), ("units.csv", "key,MAX HP,Sprite,Owner,Notes\nrat,5,rat.png,Al,hm")]);
    assert_eq!(hash(&mapped), hash(&packs(&[("units.yaml", "rat: { stats: { mhp: 5 }, data: { sprite: rat.png } }")])));
    let wrong = packs(&[("pack.yaml", &manifest.replace("mhp", "mhpp")), ("units.csv", "key,Max HP\nrat,5")]);
    refused(&wrong, "unknown-heading", &["pack.yaml:2", "did you mean `mhp`?"]);
}

#[test]
fn mistakes_name_their_file_line_and_cell() {
    for (rows, code, parts) in [
        ("id,mhp,atck\nrat,1,2", "unknown-heading", &["cell C1", "did you mean `atk`?"][..]),
        ("id,mhp,MHP\nrat,1,2", "duplicate-key", &["cell C1", "B1"]),
        ("id,mhp,skills.0\nrat,1,2", "unknown-heading", &["given whole"]),
        ("id,mhp\nrat,1\n\nrat,2", "duplicate-id", &["cell A4", "units.csv:2:1"]),
        ("id,skills\nrat,\"attack, atack\"", "unknown-skill", &["cell B2", "units.csv:2:14", "`attack`"]),
        ("id,mhp\nrat,\"1 + a.levl\"", "unknown-property", &["cell B2", "units.csv:2:12"]),
        ("id,mhp\nrat,#REF!", "bad-sheet", &["cell B2", "formula fails"]),
        ("id,mhp\nrat,2027-01-02", "bad-number", &["cell B2", "date"]),
        ("id,focus,name\nrat,0,5,\nbat,1,", "bad-sheet", &["cell D2", "more cells"]),
        ("id,mhp\n,1", "bad-sheet", &["cell B2", "no id"]),
        ("id,,mhp\nrat,1,1", "bad-sheet", &["cell B2", "no heading"]),
        ("id,name\nrat,\"Rat\nbat,Bat\n", "bad-sheet", &["cell B2", "never closed"]),
        ("id,focus\nrat,15%", "ambiguous-number", &["0.15 or 15"]),
        ("id;focus\nrat;1,250", "ambiguous-number", &["1.25 or 1250"]),
        ("id,vanishes\nrat,maybe", "bad-value", &["TRUE or FALSE"]),
        ("id,stats\nrat,{ mhp: 1", "yaml-syntax", &["cell B2"]),
        ("id,resistances,fire\nrat,{ fire: 1 },2", "duplicate-key", &["cell C2"]),
    ] {
        refused(&packs(&[("units.csv", rows)]), code, parts);
    }
}

#[test]
fn a_name_with_two_meanings_needs_its_path() {
    let template = ("skills/drain.yaml", "drain: { abstract: true, params: { mp: 1, hits: 1 } }");
    let table = |rows| packs(&[template, ("skills.csv", rows)]);
    refused(&table("id,like,MP\nsip,drain,2"), "ambiguous-heading", &["`costs.mp` or `params.mp`"]);
    refused(&table("id,like,Hits\nsip,drain,2"), "ambiguous-heading", &["`.hits`"]);
    assert_eq!(value(&table("id,like,Costs.MP,.hits\nsip,drain,2,3"), "skills.sip.hits"), 3);
    assert_eq!(value(&table("id,like,MP\nzap,spell,2"), "skills.zap.costs.mp"), 2);
}

/// 1,000 rows, with `mhp` from 1,000 up.
fn bestiary(separator: &str, point: &str, thousands: &str, end: &str) -> String {
    let row = |n: usize| {
        let cells = [format!("m{n}"), format!("Bête {n}"), format!("\"1{thousands}{n:03}\""), format!("0{point}25")];
        format!("{}{separator}50%{separator}TRUE{end}", cells.join(separator))
    };
    ["ID", "Name", "MHP", "Focus", "Fire", "Vanishes"].join(separator)
        + end
        + (0..1_000).map(row).collect::<String>().as_str()
}

#[test]
fn a_bestiary_is_the_same_however_it_was_saved() {
    let clean = bestiary(",", ".", "", "\n");
    let expected = packs(&[("units.csv", &clean.replace("50%", "0.5").replace("TRUE", "true"))]);
    assert_eq!(value(&expected, "units.m999.stats.mhp"), 1_999);
    let utf16 =
        format!("\u{feff}{}", bestiary("\t", ".", "", "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{}", bestiary(",", ".", ",", "\r\n")),
        bestiary(";", ",", ".", "\r\n"),
        format!("sep=;\n{}", bestiary(";", ",", "\u{a0}", "\n")),
        format!("Bestiary,,,\n,,,\n{}", bestiary(",", ".", "", ",,\n,,,,,,,\n\n")),
    ];
    let expected = hash(&expected);
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(hash(&packs_of(&[("units.csv", &bytes)])), expected);
    }
    let windows_1252: Vec<_> = clean.chars().map(|c| c as u8).collect();
    refused(&packs_of(&[("units.csv", &windows_1252)]), "bad-encoding", &["cell B2", "CSV UTF-8"]);
    assert_eq!(value(&packs(&[("units.csv", "id,mhp\nrat,\"1,250\"")]), "units.rat.stats.mhp"), 1_250);
}

#[test]
fn a_file_that_is_no_table_changes_nothing() {
    let yaml = ("units.yaml", "rat: { stats: { mhp: 5 } }");
    for (path, text, warnings) in [
        ("units/tuning.csv", "path,value,pack\nunits.rat.stats.mhp,9,game", 0),
        ("elements.csv", "path,fire\nunits.rat.resistances,2", 0),
        ("loot.csv", "id,mhp\nbat,1", 0),
        ("units/ideas.csv", "what,who\nbats,Al", 1),
        ("units/art.csv", "id,artist\nbat,Al", 1),
        ("units.csv", "id,mhp,Artist\nrat,5,Al", 1),
        ("units.csv", "", 1),
        ("units.csv", "id,mhp\nBosses,\nTotal,5", 2),
        ("text/en.csv", "key,text\nmenu.start,Start", 1),
    ] {
        let with = packs(&[yaml, (path, text)]);
        assert_eq!((hash(&with), problems(&with).len()), (hash(&packs(&[yaml])), warnings), "{path}");
    }
    let ignored = packs(&[("pack.yaml", "id: game\ntables: { ignore: [units.csv] }"), ("units.csv", "id,mhp\nrat,?")]);
    assert_eq!(problems(&ignored), []);
}
