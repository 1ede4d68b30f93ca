//! Finds packs, and layers them into one document that still knows who wrote each value.

mod abridge;
mod aliases;
mod conflicts;
mod edit;
mod files;
mod find;
mod hash;
mod layers;
mod layout;
mod like;
mod manifest;
mod overlay;
mod patch;
pub mod path;
mod positions;
mod settings;
pub mod sheet;
mod shelf;
mod store;
mod table;
#[cfg(test)]
mod tests;
pub mod texts;

use std::{
    collections::{BTreeSet, HashMap},
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

pub use aliases::{Aliases, MemberKind, NameKind};
pub use hash::Fnv;
pub use layout::{is_effect_id, is_reserved_on_windows};
pub use like::NOT_INHERITED;
pub use manifest::Manifest;
pub use overlay::Change;
pub use patch::PatchSpec;
pub use settings::{Setting, Settings};
pub use shelf::Shelf;
pub use store::Archive;

use crate::{
    diagnostic::{Diagnostic, Diagnostics, SourceFile, slashed},
    script::{
        library::{Joined, Library},
        syntax::Syntax,
    },
    yaml::Node,
};

/// The packs to load, and the sheets and single values to lay over them.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Packs {
    requests: Vec<find::Request>,
    overlays: Vec<overlay::Overlay>,
    language: Option<String>,
}

impl Packs {
    /// No packs yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a pack by the path of its folder, or by id: one under `content/` in the current folder, else a built-in
    /// one. The packs that it requires are found beside it, beside its parent, or among the built-in packs.
    #[expect(clippy::should_implement_trait, reason = "a builder step, not arithmetic")]
    pub fn add(mut self, name: impl AsRef<Path>) -> Self {
        self.requests.push(find::Request::Named(name.as_ref().to_owned()));
        self
    }

    /// Names a pack as [`Packs::add`] does, but it is loaded only if another requires it.
    pub fn offer(mut self, name: impl AsRef<Path>) -> Self {
        self.requests.push(find::Request::Offered(name.as_ref().to_owned()));
        self
    }

    /// Adds the pack of this id that a recording was made with: an offered one, else the one in `folder`, else any.
    pub(crate) fn add_recorded(mut self, id: &str, folder: Option<&str>) -> Self {
        self.requests.push(find::Request::Recorded { id: id.to_owned(), folder: folder.map(PathBuf::from) });
        self
    }

    /// Adds the pack in a folder of an archive. The packs that it requires are found there as they are on the disk.
    pub fn add_from(mut self, archive: Arc<dyn Archive>, folder: &str) -> Self {
        self.requests.push(find::Request::InStore(store::Store::Archive(archive), folder.into()));
        self
    }

    /// Adds a built-in pack without looking at the disk.
    pub fn add_built_in(mut self, id: &str) -> Self {
        self.requests.push(find::Request::BuiltIn(id.to_owned()));
        self
    }

    /// Adds a pack from memory, as paths within the pack (`pack.yaml`, `effects/burn.rhai`) and their bytes.
    pub fn add_files(mut self, files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Self {
        let files =
            files.into_iter().map(|(path, bytes)| (path.replace('\\', "/").trim_start_matches("./").into(), bytes));
        self.requests.push(find::Request::Memory(Arc::new(files.collect())));
        self
    }

    /// Lays a CSV sheet over the packs. `name` is what messages call it.
    pub fn sheet(mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        self.overlays.push(overlay::Overlay::Sheet { name: name.into(), bytes: bytes.into() });
        self
    }

    /// Changes one value, as in `units.golem.stats.atk=50`.
    pub fn set(mut self, assignment: impl Into<String>) -> Self {
        self.overlays.push(overlay::Overlay::Set(assignment.into()));
        self
    }

    /// Has the rules start in a language, as `Rules::in_language` would give them. If no pack has it, that is a warning.
    pub fn language(mut self, language: impl Into<String>) -> Self {
        self.language = Some(language.into());
        self
    }

    /// Finds and layers the packs. It fails only when they cannot be found or put in order; other errors are in
    /// [`Resolved::diagnostics`].
    pub fn resolve(&self) -> Result<Resolved, Diagnostics> {
        Ok(self.finish(layers::Layers::new(&find::load_order(&self.requests, &Default::default())?)))
    }

    fn finish(&self, mut layers: layers::Layers) -> Resolved {
        self.overlays.iter().for_each(|overlay| layers.overlay(overlay));
        Resolved { language: self.language.clone(), ..layers.finish() }
    }

    /// The ids of the packs built into the library.
    pub fn built_in() -> Vec<String> {
        files::built_in().keys().cloned().collect()
    }

    /// A built-in pack's files, in the form that [`Packs::add_files`] takes.
    pub fn built_in_files(id: &str) -> Option<Vec<(String, Vec<u8>)>> {
        files::built_in().get(id).map(|root| files::built_in_files(root))
    }

    /// The files that loading would look at in a folder of an archive, by their paths within the pack.
    pub fn files_in(archive: Arc<dyn Archive>, folder: &str) -> Vec<String> {
        let files = store::Store::Archive(archive).read_folder(Path::new(folder), &mut Vec::new());
        files.unwrap_or_default().into_keys().collect()
    }

    /// The folder of the pack that the current folder is, or lies in, as a relative path.
    pub fn here() -> Option<PathBuf> {
        find::here()
    }

    /// The packs inside a folder that is not itself a pack. Any other name stands for itself.
    pub fn expand(path: impl AsRef<Path>) -> Vec<PathBuf> {
        find::expand(path.as_ref())
    }
}

/// A pack that was loaded.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PackInfo {
    /// Its id.
    pub id: String,
    /// Its version.
    pub version: String,
    /// What it is.
    pub description: Option<String>,
    /// Where it was found.
    pub location: Location,
    /// It was asked for, and not only required by another.
    pub named: bool,
    /// Its `rules.yaml` counts only when no other pack has one.
    pub library: bool,
}

/// Where a pack was found.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Location {
    /// In this folder.
    Folder(PathBuf),
    /// Among the packs built into the library.
    BuiltIn,
    /// In files that the host gave.
    Memory,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Folder(path) => f.write_str(&slashed(path)),
            Self::BuiltIn => f.write_str("built in"),
            Self::Memory => f.write_str("in memory"),
        }
    }
}

/// Packs layered into one, before their names are linked.
#[derive(Clone, Debug)]
pub struct Resolved {
    /// The packs, in load order.
    pub packs: Vec<PackInfo>,
    /// A map of `rules`, `elements`, `skills`, `items`, `units`, `encounters` and `effects`, with `like` resolved.
    pub(crate) document: Node,
    /// Each effect's script, in the order of the document's `effects`.
    pub(crate) scripts: IndexMap<String, Arc<SourceFile>>,
    /// The functions that every script can call.
    pub(crate) library: Library,
    /// The scripts that call some, with them.
    pub(crate) joined: HashMap<String, Arc<Joined>>,
    /// The code of each script, with the shared functions that it calls.
    pub(crate) syntax: HashMap<String, Arc<Syntax>>,
    /// The scenario files of the packs that were asked for.
    pub(crate) tests: Vec<Arc<SourceFile>>,
    /// The packs' translations.
    pub(crate) texts: texts::Texts,
    /// The language that was asked for.
    pub(crate) language: Option<String>,
    /// The tables and translations that were read, each with its separator.
    pub(crate) csv_files: Vec<(Arc<SourceFile>, u8)>,
    /// What things used to be called.
    pub(crate) aliases: Aliases,
    /// A hash of the document and the scripts. Paths, platform, line endings and YAML comments do not alter it.
    pub hash: u64,
    /// Warnings, and errors that leave the rest fit to be checked.
    pub diagnostics: Vec<Diagnostic>,
    /// Effects whose script or `EFFECT` could not be read. That has been reported, and their entry is empty.
    pub(crate) broken: BTreeSet<String>,
    /// A file could not be read, so an unknown id may well be defined there.
    pub(crate) incomplete: bool,
    /// What sheets and single values changed, in the order given.
    pub changes: Vec<Change>,
}
