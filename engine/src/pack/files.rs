//! A pack's bytes: from its folder and nowhere else, or from the library itself.

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use rust_embed::Embed;

use super::{
    layout::{self, Role},
    manifest,
    store::{Entry, Store},
};
use crate::diagnostic::{Diagnostic, slashed};

/// Bytes by path within the pack. The order is the load order on every platform.
pub type Files = BTreeMap<String, Vec<u8>>;

const MAX_PACK_BYTES: usize = 64 << 20;
const MAX_FILES: usize = 100_000;
const MAX_FOLDER_DEPTH: usize = 16;

#[derive(Embed)]
#[folder = "effects"]
#[prefix = "effects/"]
struct Standard;

#[derive(Embed)]
#[folder = "content"]
#[prefix = "content/"]
struct Content;

fn embedded_paths() -> impl Iterator<Item = String> {
    Standard::iter().chain(Content::iter()).map(String::from)
}

fn embedded(path: &str) -> Option<Vec<u8>> {
    Standard::get(path).or_else(|| Content::get(path)).map(|file| file.data.into_owned())
}

/// Each built-in pack's folder, with its final `/`, by id.
pub fn built_in() -> &'static BTreeMap<String, String> {
    static ROOTS: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
        let root = |path: String| {
            let root = path.strip_suffix(manifest::FILE).filter(|root| root.ends_with('/'))?;
            Some((manifest::id_in(&embedded(&path)?)?, root.to_owned()))
        };
        embedded_paths().filter_map(root).collect()
    });
    &ROOTS
}

pub fn built_in_files(root: &str) -> Vec<(String, Vec<u8>)> {
    let inner: Vec<_> = built_in().values().filter(|other| other.starts_with(root) && *other != root).collect();
    let own = embedded_paths().filter(|path| !inner.iter().any(|other| path.starts_with(*other)));
    let files = own.filter_map(|path| Some((path.strip_prefix(root)?.to_owned(), embedded(&path)?)));
    files.filter(|(path, _)| !path.split('/').any(layout::is_hidden)).collect()
}

pub fn is_pack(folder: &Path) -> bool {
    Store::Disk.is_pack(folder)
}

impl Store {
    /// The visible folders in `folder`, sorted.
    pub fn subfolders(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = self.entries(folder).into_iter().flatten().flatten();
        let visible = entries.filter(|entry| entry.is_folder && !layout::is_hidden(&entry.name));
        let mut folders: Vec<_> = visible.map(|entry| entry.path).collect();
        folders.sort();
        folders
    }

    /// The id of the pack in `folder`, if there is one.
    pub fn id_of(&self, folder: &Path) -> Option<String> {
        let path = self.is_pack(folder).then(|| folder.join(manifest::FILE))?;
        manifest::id_in(&self.read_inside(&self.canonical(folder).ok()?, &path).ok()?)
    }

    /// A folder's content files. Stray ones are listed with no bytes, and unreadable ones are reported.
    pub fn read_folder(&self, folder: &Path, diagnostics: &mut Vec<Diagnostic>) -> Result<Files, Diagnostic> {
        let root = self.canonical(folder).map_err(|error| unreadable(folder, &error))?;
        let mut reader = FolderReader { store: self, root, files: Files::new(), seen: 0, bytes: 0, diagnostics };
        reader.read(folder, "").map_err(|error| unreadable(folder, &error))?;
        Ok(reader.files)
    }
}

fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error("unreadable-file", format!("cannot read `{}`: {error}", slashed(path)))
}

struct FolderReader<'a> {
    store: &'a Store,
    root: PathBuf,
    files: Files,
    seen: usize,
    bytes: usize,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl FolderReader<'_> {
    fn read(&mut self, folder: &Path, prefix: &str) -> io::Result<()> {
        for entry in self.store.entries(folder)? {
            let Entry { name, path, is_folder, is_link } = entry?;
            self.seen += 1;
            if self.seen > MAX_FILES || self.bytes > MAX_PACK_BYTES {
                let limit = format!("a pack holds at most {MAX_FILES} files and {} MiB", MAX_PACK_BYTES >> 20);
                return Err(io::Error::other(limit));
            } else if layout::is_hidden(&name) {
                continue;
            }
            let relative = format!("{prefix}{name}");
            let outcome = if is_folder && relative != manifest::FILE {
                self.enter(&path, &relative, is_link)
            } else {
                self.read_file(&path, relative)
            };
            match outcome {
                Err(error) if self.seen > MAX_FILES || self.bytes > MAX_PACK_BYTES => return Err(error),
                Err(error) => self.diagnostics.push(unreadable(&path, &error)),
                Ok(()) => {}
            }
        }
        Ok(())
    }

    fn enter(&mut self, path: &Path, relative: &str, is_link: bool) -> io::Result<()> {
        let depth = relative.matches('/').count();
        if !layout::holds_content(relative.split('/').next().unwrap_or(relative)) {
            // Only the names at the top of an unknown folder matter, to catch `effect/burn.rhai`.
            if depth == 0 && !is_link && !self.store.is_pack(path) {
                self.read(path, &format!("{relative}/")).ok();
            }
            Ok(())
        } else if is_link {
            Err(io::Error::other("it is a link to a folder, and a pack's files must lie in the pack"))
        } else if depth == MAX_FOLDER_DEPTH {
            Err(io::Error::other(format!("folders are nested more than {MAX_FOLDER_DEPTH} deep")))
        } else if let Some(id) = self.store.id_of(path) {
            if depth == 0 {
                let message = format!("`{}` is not read: its pack.yaml makes it another pack, `{id}`", slashed(path));
                let help = "move that pack elsewhere; or, if the file holds definitions, rename it";
                self.diagnostics.push(Diagnostic::warning("unknown-file", message).help(help));
            }
            Ok(())
        } else {
            self.read(path, &format!("{relative}/"))
        }
    }

    fn read_file(&mut self, path: &Path, relative: String) -> io::Result<()> {
        let bytes = match Role::of(&relative) {
            Role::Other => return Ok(()),
            Role::Stray { .. } => Vec::new(),
            // It may be there for something else, so it does not stop the pack.
            Role::Table | Role::Text { .. } => match self.store.read_inside(&self.root, path) {
                Ok(bytes) => bytes,
                Err(error) => {
                    self.diagnostics.push(Diagnostic::warning("unreadable-file", unreadable(path, &error).message()));
                    return Ok(());
                }
            },
            _ => self.store.read_inside(&self.root, path)?,
        };
        self.bytes += bytes.len();
        self.files.insert(relative, bytes);
        Ok(())
    }
}
