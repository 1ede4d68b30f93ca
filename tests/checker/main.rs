//! The checks that run on every load. A case is one file added to a small pack; `«...»` marks where the one
//! diagnostic must point.

mod scripts;
mod yaml;

use std::collections::BTreeMap;

use turnwright::{Diagnostic, Packs};

const SCRIPT: &str = "effects/case.rhai";

const BASE: &[(&str, &str)] = &[
    ("pack.yaml", "id: case\nrequires: { standard: '*' }"),
    (
        "rules.yaml",
        "stats: [mhp, atk, def, spd]\npools: { hp: { max: mhp }, mp: {} }\nslots: [hand]\ntags: [melee, spell]\ninputs: { grade: 0 }\n\
         scheduler: { ctr: { speed: spd } }",
    ),
    ("elements.yaml", "elements: [fire]"),
    ("skills/base.yaml", "attack: { tags: [melee] }\nblast: { tags: [spell] }"),
    ("items/base.yaml", "sword: { slots: [hand] }"),
    ("units/base.yaml", "imp: { tags: [undead], stats: { mhp: 9, spd: 9 }, skills: [attack] }"),
    ("encounters/base.yaml", "duel: { teams: { left: [imp], right: [imp] } }"),
    (
        "effects/brand.rhai",
        r#"const EFFECT = #{ params: #{ element: "fire" }, state: #{ left: 3 }, states: ["calm", "angry"] };
           fn on_apply(unit, application) { if unit.has_tag("undead") { unit.damage(1, #{ element: this.element }); } }"#,
    ),
];

fn pack(files: &[(&str, &str)]) -> Packs {
    let files: BTreeMap<_, _> = BASE.iter().chain(files).copied().collect();
    Packs::new().add_files(files.into_iter().map(|(path, text)| (path.to_owned(), text.replace(['«', '»'], "").into())))
}

fn diagnostics(packs: &Packs) -> Vec<Diagnostic> {
    match packs.load() {
        Ok(rules) => {
            let scenarios = rules.scenarios().unwrap();
            rules.warnings().iter().cloned().chain(scenarios.iter().flat_map(|scenario| scenario.check())).collect()
        }
        Err(problems) => problems.0,
    }
}

/// What is wrong with the outcome of a case, if anything. With no `code`, it must have no diagnostic.
fn mismatch(code: &str, path: &str, text: &str, advice: &str) -> Option<String> {
    let found = diagnostics(&pack(&[(path, text)]));
    let marked = text.split_once('«').and_then(|(before, rest)| Some((before.len(), rest.split_once('»')?.0)));
    let is_right = match &found[..] {
        [] => code.is_empty(),
        [only] => {
            only.code() == code
                && only.span().map(|span| (span.range.start, span.text())) == marked
                && only.to_string().contains(advice)
        }
        _ => false,
    };
    let shown: Vec<_> = found.iter().map(ToString::to_string).collect();
    (!is_right).then(|| format!("{text}\nexpected [{code}] {advice}\n{}\n", shown.join("\n")))
}

fn assert_all(mismatches: impl Iterator<Item = Option<String>>) {
    let mismatches: Vec<_> = mismatches.flatten().collect();
    assert!(mismatches.is_empty(), "\n{}", mismatches.join("\n"));
}
