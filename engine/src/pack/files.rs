//! A pack's bytes: from its folder and nowhere else, or from the library itself.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::LazyLock,
};

use rust_embed::Embed;

use super::{
    layout::{self, Role},
    manifest,
};
use crate::{
    diagnostic::{Diagnostic, slashed},
    yaml::MAX_FILE_BYTES,
};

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
    folder.join(manifest::FILE).symlink_metadata().is_ok()
}

/// The visible folders in `folder`, sorted.
pub fn subfolders(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let visible = entries.filter(|entry| !layout::is_hidden(&entry.file_name().to_string_lossy()));
    let mut folders: Vec<_> = visible.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    folders.sort();
    folders
}

/// The id of the pack in `folder`, if there is one.
pub fn id_of(folder: &Path) -> Option<String> {
    let path = is_pack(folder).then(|| folder.join(manifest::FILE))?;
    manifest::id_in(&read_inside(&folder.canonicalize().ok()?, &path).ok()?)
}

/// Reads a regular file, if that is what `path` leads to and it lies within `root`.
fn read_inside(root: &Path, path: &Path) -> io::Result<Vec<u8>> {
    // Links to folders are never entered, so only the file itself can lead outside.
    let target = if path.is_symlink() { path.canonicalize()? } else { path.to_owned() };
    if target != path && !target.starts_with(root) {
        return Err(io::Error::other("it is a link that leads out of the pack's folder"));
    }
    let metadata = target.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    } else if metadata.len() > MAX_FILE_BYTES as u64 {
        return Err(io::Error::other(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20)));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    fs::File::open(target)?.take(metadata.len()).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A folder's content files. Stray ones are listed with no bytes, and unreadable ones are reported.
pub fn read_folder(folder: &Path, diagnostics: &mut Vec<Diagnostic>) -> Result<Files, Diagnostic> {
    let root = folder.canonicalize().map_err(|error| unreadable(folder, &error))?;
    let mut reader = FolderReader { root, files: Files::new(), seen: 0, bytes: 0, diagnostics };
    reader.read(folder, "").map_err(|error| unreadable(folder, &error))?;
    Ok(reader.files)
}

fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error("unreadable-file", format!("cannot read `{}`: {error}", slashed(path)))
}

struct FolderReader<'a> {
    root: PathBuf,
    files: Files,
    seen: usize,
    bytes: usize,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl FolderReader<'_> {
    fn read(&mut self, folder: &Path, prefix: &str) -> io::Result<()> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            self.seen += 1;
            if self.seen > MAX_FILES || self.bytes > MAX_PACK_BYTES {
                let limit = format!("a pack holds at most {MAX_FILES} files and {} MiB", MAX_PACK_BYTES >> 20);
                return Err(io::Error::other(limit));
            } else if layout::is_hidden(&name) {
                continue;
            }
            let relative = format!("{prefix}{name}");
            let kind = entry.file_type()?;
            let outcome = if !kind.is_file() && path.is_dir() && relative != manifest::FILE {
                self.enter(&path, &relative, kind.is_symlink())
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
            if depth == 0 && !is_link && !is_pack(path) {
                self.read(path, &format!("{relative}/")).ok();
            }
            Ok(())
        } else if is_link {
            Err(io::Error::other("it is a link to a folder, and a pack's files must lie in the pack"))
        } else if depth == MAX_FOLDER_DEPTH {
            Err(io::Error::other(format!("folders are nested more than {MAX_FOLDER_DEPTH} deep")))
        } else if let Some(id) = id_of(path) {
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
            Role::Table | Role::Text { .. } => match read_inside(&self.root, path) {
                Ok(bytes) => bytes,
                Err(error) => {
                    self.diagnostics.push(Diagnostic::warning("unreadable-file", unreadable(path, &error).message()));
                    return Ok(());
                }
            },
            _ => read_inside(&self.root, path)?,
        };
        self.bytes += bytes.len();
        self.files.insert(relative, bytes);
        Ok(())
    }
}
