//! Where packs' folders are kept: on the disk, or in a game's own archive.

use std::{
    fmt, fs,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::manifest;
use crate::{diagnostic::slashed, yaml::MAX_FILE_BYTES};

/// Files that are not on the disk, such as those inside an exported game. Paths are separated by `/`.
pub trait Archive: fmt::Debug + Send + Sync {
    /// The names in a folder. Those of folders end in `/`.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;

    /// A file's bytes.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;
}

#[derive(Clone, Debug, Default)]
pub enum Store {
    #[default]
    Disk,
    Archive(Arc<dyn Archive>),
}

pub struct Entry {
    pub name: String,
    pub path: PathBuf,
    pub is_folder: bool,
    pub is_link: bool,
}

fn too_large() -> io::Error {
    io::Error::other(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20))
}

impl Store {
    pub fn entries(&self, folder: &Path) -> io::Result<Box<dyn Iterator<Item = io::Result<Entry>>>> {
        let Self::Archive(archive) = self else {
            return Ok(Box::new(fs::read_dir(folder)?.map(|entry| {
                let entry = entry?;
                let (name, path, kind) = (entry.file_name().to_string_lossy().into(), entry.path(), entry.file_type()?);
                Ok(Entry { name, is_folder: !kind.is_file() && path.is_dir(), is_link: kind.is_symlink(), path })
            })));
        };
        let (names, folder) = (archive.list(&slashed(folder))?, folder.to_owned());
        Ok(Box::new(names.into_iter().map(move |listed| {
            let name = listed.trim_end_matches('/').to_owned();
            Ok(Entry { path: folder.join(&name), is_folder: listed.ends_with('/'), is_link: false, name })
        })))
    }

    pub fn is_pack(&self, folder: &Path) -> bool {
        match self {
            Self::Disk => folder.join(manifest::FILE).symlink_metadata().is_ok(),
            Self::Archive(archive) => {
                archive.list(&slashed(folder)).is_ok_and(|names| names.iter().any(|name| name == manifest::FILE))
            }
        }
    }

    /// The one way of writing a folder's path.
    pub fn canonical(&self, folder: &Path) -> io::Result<PathBuf> {
        if let Self::Disk = self { folder.canonicalize() } else { Ok(folder.to_owned()) }
    }

    /// The folders that hold this one, the nearest first.
    pub fn parents(&self, folder: &Path) -> Vec<PathBuf> {
        let Ok(folder) = self.canonical(folder) else { return Vec::new() };
        if let Self::Disk = self {
            return folder.ancestors().skip(1).map(Path::to_owned).collect();
        }
        // As text, so that a root such as `res://` stays whole.
        let text = slashed(&folder);
        let ends = text.trim_end_matches('/').rmatch_indices('/').map(|(slash, _)| slash + 1);
        ends.filter(|&end| !text[end..].starts_with('/')).map(|end| text[..end].into()).collect()
    }

    /// Reads a regular file, if that is what `path` leads to and it lies within the canonical folder `root`.
    pub fn read_inside(&self, root: &Path, path: &Path) -> io::Result<Vec<u8>> {
        if let Self::Archive(archive) = self {
            return Some(archive.read(&slashed(path))?)
                .filter(|bytes| bytes.len() <= MAX_FILE_BYTES)
                .ok_or_else(too_large);
        }
        // Links to folders are never entered, so only the file itself can lead outside.
        let target = if path.is_symlink() { path.canonicalize()? } else { path.to_owned() };
        if target != path && !target.starts_with(root) {
            return Err(io::Error::other("it is a link that leads out of the pack's folder"));
        }
        let metadata = target.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        } else if metadata.len() > MAX_FILE_BYTES as u64 {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        fs::File::open(target)?.take(metadata.len()).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
