//! What each file of a pack is for, going by its path.

use super::{manifest, table};
use crate::diagnostic::{Diagnostic, closest};

/// The parts of the document that YAML files define, each as `<name>.yaml` or `<name>/**/*.yaml`.
pub const SECTIONS: [&str; 6] = ["rules", "elements", "skills", "items", "units", "encounters"];
/// The sections whose entries can be `like` one another.
pub const KINDS: [&str; 4] = ["skills", "items", "units", "encounters"];
pub const EFFECTS: &str = "effects";
const LIB: &str = "lib";
const PATCH: &str = "patch";
const TESTS: &str = "tests";
const TEXT: &str = "text";

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Manifest,
    Section(&'static str),
    /// A CSV file where a table could be. Its header decides whether it is one.
    Table,
    /// Likewise, a translation.
    Text {
        language: String,
    },
    Patch,
    Script {
        id: String,
    },
    /// Functions that every script can call.
    Library,
    Test,
    /// Not content: a picture, a README, an editor's file.
    Other,
    /// It looks like content, but would not be read where it is. It would be at `likely`.
    Stray {
        likely: Option<String>,
    },
}

impl Role {
    pub fn of(path: &str) -> Self {
        if path.split('/').any(is_hidden) {
            return Self::Other;
        }
        if let Some(role) = Self::exact(path) {
            return role;
        }
        match respelt(path) {
            Some(likely) => Self::Stray { likely: Some(likely) },
            None if split_extension(path).is_some() => Self::Stray { likely: None },
            None => Self::Other,
        }
    }

    fn exact(path: &str) -> Option<Self> {
        let (folder, name) = path.split_once('/').map_or((None, path), |(folder, name)| (Some(folder), name));
        if let Some((stem, _)) = name.rsplit_once('.').filter(|(_, extension)| extension.eq_ignore_ascii_case("csv")) {
            return match folder {
                Some(TEXT) if !stem.contains('/') => Some(Self::Text { language: stem.to_owned() }),
                _ => table::SECTIONS.contains(&folder.unwrap_or(stem)).then_some(Self::Table),
            };
        }
        if let Some(stem) = name.strip_suffix(".rhai") {
            let id = stem.rsplit('/').next().unwrap_or(stem).to_owned();
            return match folder {
                None | Some(EFFECTS) => Some(Self::Script { id }),
                Some(LIB) => Some(Self::Library),
                _ => None,
            };
        }
        match folder.unwrap_or(name.strip_suffix(".yaml")?) {
            _ if path == manifest::FILE => Some(Self::Manifest),
            PATCH => Some(Self::Patch),
            TESTS => folder.map(|_| Self::Test),
            name => SECTIONS.into_iter().find(|section| *section == name).map(Self::Section),
        }
    }
}

pub fn is_effect_id(id: &str) -> bool {
    id.starts_with(|c: char| c.is_ascii_alphabetic()) && id.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Hidden files, and what editors and archivers leave behind.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with(['.', '#', '~']) || name == "__MACOSX" || name.ends_with(".d.rhai")
}

/// Whether files below this top-level folder can be content.
pub fn holds_content(folder: &str) -> bool {
    folders().any(|known| known == folder)
}

fn folders() -> impl Iterator<Item = &'static str> {
    SECTIONS.into_iter().chain([EFFECTS, LIB, PATCH, TESTS])
}

/// The stem, and the extension that was meant.
fn split_extension(path: &str) -> Option<(&str, &'static str)> {
    let (stem, extension) = path.rsplit_once('.')?;
    match extension.to_ascii_lowercase().as_str() {
        "yaml" | "yml" | "ymal" | "yam" => Some((stem, "yaml")),
        "rhai" | "rahi" | "rhia" | "rai" => Some((stem, "rhai")),
        // Notepad adds this.
        "txt" => split_extension(stem),
        _ => None,
    }
}

/// The path that would be read, if `path` is close to one.
fn respelt(path: &str) -> Option<String> {
    let (stem, extension) = split_extension(path)?;
    let (first, rest) = stem.split_at(stem.find('/').unwrap_or(stem.len()));
    let first = match first {
        _ if holds_content(first) || first == "pack" || (rest.is_empty() && extension == "rhai") => first.to_owned(),
        "patches" => PATCH.to_owned(),
        "scripts" | "script" => EFFECTS.to_owned(),
        _ => closest(first, folders().chain(["pack"]))?,
    };
    let candidates = [
        format!("{first}{rest}.{extension}"),
        if extension == "rhai" { format!("{EFFECTS}{rest}.rhai") } else { format!("{first}/{first}.yaml") },
    ];
    let fits = |(rank, likely): &(usize, String)| {
        Role::exact(likely).is_some() && (*rank == 0 || extension == "rhai" || rest.is_empty())
    };
    candidates.into_iter().enumerate().find(fits).map(|(_, likely)| likely)
}

pub fn stray(shown: &str, likely: Option<&str>) -> Diagnostic {
    let message = format!("`{shown}` is not read");
    match likely {
        Some(likely) => Diagnostic::error("unknown-file", message).help(format!("did you mean `{likely}`?")),
        None => Diagnostic::warning("unknown-file", message).help(format!(
            "a pack holds pack.yaml, {}.yaml, patch.yaml, effects/*.rhai, lib/*.rhai and tests/*.yaml",
            SECTIONS.join(".yaml, ")
        )),
    }
}

/// Whether Windows takes this name of a file or folder for a device, as it does `con` and `nul.rhai`.
pub fn is_reserved_on_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_lowercase();
    let is_port = matches!(stem.as_bytes(), [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']);
    is_port || ["con", "prn", "aux", "nul"].contains(&stem.as_str())
}

pub fn case_clash(one: &str, other: &str) -> Diagnostic {
    let message =
        format!("`{one}` and `{other}` differ only in letter case, which Windows and macOS do not tell apart");
    Diagnostic::error("case-clash", message)
}
