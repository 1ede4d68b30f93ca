//! Reading packs through Godot, which finds them in an exported game too, and noticing when they change.

use std::{
    collections::BTreeMap,
    fs, io,
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
    time::SystemTime,
};

use engine::Archive;
use godot::{
    classes::{DirAccess, FileAccess, Os, ProjectSettings, file_access::ModeFlags},
    global::{Error, error_string},
    prelude::*,
};

/// Godot's own times are in whole seconds, which would miss a second save.
type Stamp = Option<(SystemTime, u64)>;

#[derive(Debug, Default)]
pub struct ProjectFiles {
    /// Each file and folder that was read, as it was then.
    read: Mutex<BTreeMap<PathBuf, Stamp>>,
}

/// Only then can packs be edited.
pub fn is_run_from_editor() -> bool {
    Os::singleton().has_feature("editor")
}

pub fn on_disk(path: &str) -> PathBuf {
    ProjectSettings::singleton().globalize_path(path).to_string().into()
}

fn stamp(path: &PathBuf) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

fn failed(error: Error) -> io::Error {
    io::Error::other(error_string(error.ord().into()).to_string().to_lowercase())
}

impl ProjectFiles {
    fn stamps(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Stamp>> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn watch(&self, path: PathBuf) {
        self.stamps().entry(path).or_insert_with_key(stamp);
    }

    pub fn have_changed(&self) -> bool {
        self.stamps().iter().any(|(path, then)| stamp(path) != *then)
    }
}

impl Archive for ProjectFiles {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.watch(on_disk(folder));
        let folder = DirAccess::open(folder).ok_or_else(|| io::Error::other("there is no such folder"))?;
        let (folders, files) = (folder.get_directories(), folder.get_files());
        let folders = folders.as_slice().iter().map(|name| format!("{name}/"));
        Ok(folders.chain(files.as_slice().iter().map(GString::to_string)).collect())
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.watch(on_disk(path));
        let mut file = FileAccess::open(path, ModeFlags::READ).ok_or_else(|| failed(FileAccess::get_open_error()))?;
        let length = file.get_length();
        Ok(file.get_buffer(length as i64).to_vec())
    }
}
