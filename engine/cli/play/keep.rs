//! A played fight as a scenario.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, ensure};
use serde_json::{Value as Json, json};
use turnwright::{Input, Location, Outcome, PackInfo};

use super::fight::Fight;
use crate::packs::PackArgs;

/// Writes a new file among the tests of the last pack named. Returns it, and whether it is the very fight that was
/// played: `test` knows nothing of overlays, other mods or earlier versions of the files.
pub fn as_scenario(fight: &Fight, packs: &PackArgs) -> anyhow::Result<(PathBuf, bool)> {
    ensure!(i64::try_from(fight.setup.seed).is_ok(), "Not saved: a scenario's seed is at most {}", i64::MAX);
    let rules = packs.last_alone().load().map_err(|_| anyhow!("Not saved: the pack has errors"))?;
    let tested = fight.again(&rules).context("Not saved")?;
    let home = rules.packs().iter().rfind(|pack| pack.named).context("Not saved: there is no pack")?;
    let path = write_new(home, &scenario(&tested)).context("Not saved")?;
    Ok((path, tested.went_as(fight)))
}

fn write_new(home: &PackInfo, text: &str) -> io::Result<PathBuf> {
    let folder = match &home.location {
        Location::Folder(folder) => folder.join("tests"),
        _ => stand_in(&home.id)?.join("tests"),
    };
    fs::create_dir_all(&folder)?;
    let mut number = 1;
    loop {
        let path = folder.join(format!("played_{number}.yaml"));
        if create(&path, text)? {
            return Ok(path);
        }
        number += 1;
    }
}

/// A built-in pack has no folder, so its fights go into a pack that requires it.
fn stand_in(id: &str) -> io::Result<PathBuf> {
    let folder = PathBuf::from(format!("{id}_fights"));
    fs::create_dir_all(&folder)?;
    create(&folder.join("pack.yaml"), &format!("id: {id}_fights\nrequires:\n  {id}: \"*\"\n"))?;
    Ok(folder)
}

/// Returns false if the file is already there.
fn create(path: &Path, text: &str) -> io::Result<bool> {
    match File::create_new(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        file => file?.write_all(text.as_bytes()).map(|()| true),
    }
}

fn scenario(fight: &Fight) -> String {
    let (setup, view) = (&fight.setup, fight.battle().view());
    let name =
        format!("{} plays out as it did with seed {}", setup.encounter.as_deref().unwrap_or_default(), setup.seed);
    let head = [
        ("name", json!(name)),
        ("encounter", json!(setup.encounter)),
        ("seed", json!(setup.seed)),
        ("host_teams", json!(setup.host_teams)),
    ];
    let mut lines: Vec<_> = head.iter().map(|(key, value)| format!("{key}: {}", flow(value))).collect();
    lines.push("steps:".to_owned());
    lines.extend(fight.moves.iter().filter_map(step).map(|(key, value)| format!("  - {key}: {}", flow(&value))));
    if !fight.battle().faults().is_empty() {
        lines.push("  - expect_events: [{ type: fault }]".to_owned());
    }
    let mut expected = vec![("turn".to_owned(), json!(view.turn))];
    expected.extend(view.outcome.map(|outcome| match outcome {
        Outcome::Victory(team) => ("winner".to_owned(), json!(team)),
        other => ("outcome".to_owned(), json!(other)),
    }));
    for unit in view.units.iter().filter(|unit| !unit.gone) {
        let pools = unit.pools.iter().filter(|(id, _)| *id != "ctr");
        expected.extend(pools.map(|(id, pool)| (format!("{}.{id}", unit.id), json!(pool.value as i64))));
        if !unit.effects.is_empty() {
            let effects = unit.effects.iter().map(|effect| effect.id.as_str());
            expected.push((format!("{}.effects", unit.id), effects.collect()));
        }
    }
    lines.push("  - expect:".to_owned());
    lines.extend(expected.iter().map(|(path, value)| format!("      {}: {}", flow(&json!(path)), flow(value))));
    format!("- {}\n", lines.join("\n  "))
}

fn step(next: &Input) -> Option<(&'static str, Json)> {
    Some(match next {
        Input::Submit(command) => ("command", json!(command)),
        Input::SetInput { unit, input, value } => ("set", json!({ format!("{unit}.input.{input}"): value })),
        Input::AdvanceBy { nanoseconds } => ("real_seconds", json!(*nanoseconds as f64 / 1e9)),
        Input::Answer(answer) => ("answer", answer.clone()),
        Input::NextBattle => ("next_battle", json!({})),
        _ => return None,
    })
}

/// YAML on one line, as a person would write it. JSON is YAML too, and serves wherever text needs quotes.
fn flow(value: &Json) -> String {
    let is_plain = |text: &str| {
        text.chars().all(|c| c.is_ascii_alphanumeric() || "_.# ".contains(c))
            && serde_yaml::from_str::<Json>(text).is_ok_and(|read| read == text)
    };
    match value {
        Json::String(text) if is_plain(text) => text.clone(),
        Json::Array(items) => format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", ")),
        Json::Object(entries) => {
            let entries = entries.iter().map(|(key, item)| format!("{}: {}", flow(&json!(key)), flow(item)));
            format!("{{ {} }}", entries.collect::<Vec<_>>().join(", "))
        }
        other => other.to_string(),
    }
}
