//! A pack, and an effect with its scenario, to start from.

use indexmap::IndexMap;

use super::PackFile;
use crate::{
    diagnostic::Diagnostic,
    ids::PoolId,
    number,
    pack::{is_effect_id, is_reserved_on_windows},
    rules::{Kind, PoolMax, Rules, SchedulerKind},
};

const PACK: [(&str, &str); 8] = [
    ("pack.yaml", include_str!("starter/manifest.yaml")),
    ("rules.yaml", include_str!("starter/rules.yaml")),
    ("elements.yaml", include_str!("starter/elements.yaml")),
    ("skills.yaml", include_str!("starter/skills.yaml")),
    ("units.yaml", include_str!("starter/units.yaml")),
    ("encounters.yaml", include_str!("starter/encounters.yaml")),
    ("effects/burn.rhai", include_str!("starter/burn.rhai")),
    ("tests/burn.yaml", include_str!("starter/burn.yaml")),
];

/// A template with each `$NAME` filled in and, if it is YAML, the line that tells editors its schema.
fn file(path: &str, template: &str, values: &[(&str, &str)]) -> PackFile {
    let modeline = path.strip_suffix(".yaml").map(|stem| {
        let (up, kind) = stem.split_once('/').map_or(("", stem), |(folder, _)| ("../", folder));
        format!("# yaml-language-server: $schema={up}.turnwright/{kind}.schema.json\n")
    });
    let text = values.iter().fold(template.to_owned(), |text, (name, value)| text.replace(name, value));
    (path.to_owned(), modeline.unwrap_or_default() + text.as_str())
}

/// A small commented pack that checks, runs and passes its test. Its id is made from `name`.
pub fn starter_pack(name: &str, scheduler: SchedulerKind) -> Vec<PackFile> {
    let id = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
    let is_usable =
        id.starts_with(|c: char| c.is_ascii_alphabetic()) && !["standard", "null"].contains(&&*id.to_lowercase());
    let scheduler = match scheduler {
        SchedulerKind::Ctr => {
            "# Each tick a unit's counter gains its speed; at the threshold it acts.\n  ctr: { speed: spd, threshold: 100, ties: random }"
        }
        SchedulerKind::Gauge => {
            "# Each second a unit's gauge gains its speed; at the threshold it acts.\n  gauge: { speed: spd, threshold: 100, ties: random }"
        }
        SchedulerKind::Rounds => "# Everyone acts once a round, fastest first.\n  rounds: { speed: spd, ties: random }",
    };
    let values = [("$ID", if is_usable { &id } else { "my_pack" }), ("$SCHEDULER", scheduler)];
    PACK.iter().map(|(path, template)| file(path, template, &values)).collect()
}

impl Rules {
    /// A new effect's script, and a scenario for it that passes under these rules.
    pub fn starter_effect(&self, id: &str) -> Result<Vec<PackFile>, Diagnostic> {
        let tables = &self.0;
        if !is_effect_id(id) || id.eq_ignore_ascii_case("null") {
            let message =
                format!("`{id}` cannot be an effect's id; use letters, digits and `_`, starting with a letter");
            return Err(Diagnostic::error("bad-id", message));
        } else if is_reserved_on_windows(id) {
            return Err(Diagnostic::error(
                "bad-id",
                format!("Windows reserves the name `{id}`, so no file can have it there"),
            ));
        } else if let Some(known) = tables.words.all(Kind::Effect).find(|known| known.eq_ignore_ascii_case(id)) {
            let message = format!("there is already an effect `{known}`, in {}", tables.source.scripts[known].path);
            return Err(Diagnostic::error("duplicate-id", message));
        }
        let mut stats = IndexMap::from([(tables.scheduler.speed, 10.0)]);
        let hp = match tables.pools[PoolId::HP].max {
            PoolMax::Stat(stat) => {
                stats.insert(stat, 100.0);
                100_f64.clamp(tables.stats[stat].min, tables.stats[stat].max)
            }
            PoolMax::Fixed(max) => 100.min(max) as f64,
            PoolMax::None => 100.0,
        };
        let stats: Vec<_> = stats
            .iter()
            .map(|(&stat, value)| format!("{}: {value}", tables.words.text(tables.stats[stat].id)))
            .collect();
        let amount = (hp / 20.0).floor().max(1.0);
        let [hp, amount, left] = [hp, amount, hp - amount].map(number::show);
        let values = [("$ID", id), ("$STATS", &stats.join(", ")), ("$HP", &hp), ("$AMOUNT", &amount), ("$LEFT", &left)];
        Ok(vec![
            file(&format!("effects/{id}.rhai"), include_str!("starter/effect.rhai"), &values),
            file(&format!("tests/{id}.yaml"), include_str!("starter/effect.yaml"), &values),
        ])
    }
}
