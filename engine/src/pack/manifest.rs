//! `pack.yaml`.

use std::sync::Arc;

use schemars::JsonSchema;
use semver::{Version, VersionReq};
use serde::Deserialize;

use super::{aliases::RenamedSpec, table::TablesSpec};
use crate::{
    diagnostic::{Diagnostic, SourceFile},
    spec::Map,
    yaml::{self, Node},
};

pub const FILE: &str = "pack.yaml";
const FORMAT: u32 = 1;

/// What a pack is, and what it needs.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// The name that other packs require it by: letters, digits, `_` and `-`.
    pub id: String,
    /// Its semantic version, such as 1.2.0. Default: 0.0.0.
    pub version: Option<String>,
    /// What it is, in a line.
    pub description: Option<String>,
    /// The packs that it builds on, each with a range of versions such as "^1.2" or "*".
    #[serde(default)]
    pub requires: Map<String>,
    /// The version of the pack format. Default: 1.
    #[expect(dead_code, reason = "checked before the rest is read, since a newer format may have other keys")]
    pub format: Option<u32>,
    /// Its rules.yaml counts only when no other loaded pack has one.
    #[serde(default)]
    pub library: bool,
    /// Old names and their new ones, so that old saves still open.
    #[serde(default)]
    pub renamed: RenamedSpec,
    /// How its CSV tables are read.
    #[serde(default)]
    pub tables: TablesSpec,
}

/// A manifest whose id and versions are sound.
#[derive(Clone)]
pub struct Checked {
    pub spec: Manifest,
    pub node: Node,
    pub version: Version,
    pub requires: Vec<(String, VersionReq)>,
}

pub fn is_pack_id(id: &str) -> bool {
    id.contains(|c: char| c.is_ascii_alphabetic())
        && id.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
}

/// The id alone, for choosing among packs without judging them.
pub fn id_in(bytes: &[u8]) -> Option<String> {
    let (file, _) = SourceFile::decode("", FILE, bytes);
    yaml::parse_lossy(&file, &mut Vec::new())?.get("id")?.read().ok()
}

/// `None` when the pack's id, version or needs are unknown.
pub fn check(file: &Arc<SourceFile>, diagnostics: &mut Vec<Diagnostic>) -> Option<Checked> {
    let node = yaml::parse_lossy(file, diagnostics)?;
    if let Some(format) = node.get("format").filter(|format| format.as_f64().is_some_and(|n| n != f64::from(FORMAT))) {
        let message = format!("this pack is in format {format}, and this Turnwright reads format {FORMAT}");
        diagnostics
            .push(Diagnostic::error("pack-format", message).at(format.span()).help("it needs a newer Turnwright"));
        return None;
    }
    let spec: Manifest = node.read_lossy(diagnostics)?;
    // A version or a need that was left out as unreadable would be taken for absent.
    let written = node.get("requires").filter(|needs| !needs.is_null());
    let mut sound = written.is_none_or(|needs| needs.as_map().is_some_and(|needs| needs.len() == spec.requires.len()))
        && (spec.version.is_some() || node.get("version").is_none_or(Node::is_null));
    let mut refuse = |code, message: String, at: &Node, help: &str| {
        diagnostics.push(Diagnostic::error(code, message).at(at.span()).help(help));
        sound = false;
    };
    if !is_pack_id(&spec.id) {
        refuse(
            "bad-id",
            format!("`{}` cannot be a pack's id", spec.id),
            node.key("id"),
            "use letters, with digits, `_` and `-` if you like",
        );
    }
    let version = Version::parse(spec.version.as_deref().unwrap_or("0.0.0")).unwrap_or_else(|error| {
        refuse(
            "bad-version",
            format!("this is not a version: {error}"),
            node.key("version"),
            "write three numbers: 1.0.0",
        );
        Version::new(0, 0, 0)
    });
    let mut requires = Vec::new();
    for (id, range) in &spec.requires {
        let at = node.key("requires").key(id);
        match VersionReq::parse(range) {
            Ok(_) if !is_pack_id(id) => {
                refuse("bad-id", format!("`{id}` is not a pack's id"), at, "a pack is required by id, not by path");
            }
            Ok(range) => requires.push((id.clone(), range)),
            Err(error) => {
                let help = r#"write "*", "^1.2" or ">=1.2, <3""#;
                refuse("bad-version", format!("this is not a range of versions: {error}"), at, help);
            }
        }
    }
    sound.then_some(Checked { spec, node, version, requires })
}
