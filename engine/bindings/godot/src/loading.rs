//! From a resource's properties to rules.

use std::sync::Arc;

use engine::{Diagnostic, Diagnostics, Packs, Rules};
use godot::{classes::DirAccess, prelude::*};

use crate::project_files::{ProjectFiles, is_run_from_editor, on_disk};

/// The properties that say what is loaded.
#[derive(Clone, PartialEq)]
pub struct Sources {
    pub packs: PackedStringArray,
    pub mods_folder: GString,
    pub overrides: PackedStringArray,
}

pub struct Loaded {
    pub rules: Rules,
    pub mods: Vec<String>,
    /// Each mod that would not load, and why.
    pub skipped_mods: Vec<(String, Vec<Diagnostic>)>,
}

impl Sources {
    fn with(&self, files: &Arc<ProjectFiles>, mods: &[String]) -> Packs {
        let add = |packs: Packs, name: &GString| match name.simplify_path().to_string() {
            folder if folder.starts_with("res://") => packs.add_from(files.clone(), &folder),
            // The engine's own reader keeps a player's links from leading out of the pack.
            folder if folder.contains('/') => packs.add(on_disk(&folder)),
            id => packs.add_built_in(&id),
        };
        let packs = mods
            .iter()
            .map(|folder| on_disk(folder))
            .fold(self.packs.as_slice().iter().fold(Packs::new(), add), Packs::add);
        self.overrides.as_slice().iter().fold(packs, |packs, assignment| packs.set(assignment.to_string()))
    }

    /// In the order of their names.
    fn mods(&self) -> Vec<String> {
        let Some(folder) = Some(&self.mods_folder).filter(|path| !path.is_empty()).and_then(DirAccess::open) else {
            return Vec::new();
        };
        let names = folder.get_directories();
        let visible = names.as_slice().iter().filter(|name| !name.begins_with(".") && !name.begins_with("__"));
        visible.map(|name| self.mods_folder.path_join(name).to_string()).collect()
    }

    pub fn check(&self) -> Vec<Diagnostic> {
        self.with(&Arc::default(), &self.mods()).check()
    }

    /// A player's broken mod is left out, and does not stop the game.
    pub fn load(&self, files: &Arc<ProjectFiles>) -> Result<Loaded, Diagnostics> {
        let mods = self.mods();
        if is_run_from_editor() {
            // These are read from the disk, so this is only to have them watched.
            let others =
                self.packs.as_slice().iter().map(GString::to_string).filter(|pack| pack.starts_with("user://"));
            others.chain(mods.clone()).for_each(|folder| _ = Packs::files_in(files.clone(), &folder));
        }
        let rules = match self.with(files, &mods).load() {
            Err(_) if !mods.is_empty() => self.with(files, &[]).load()?,
            all => return all.map(|rules| Loaded { rules, mods, skipped_mods: Vec::new() }),
        };
        let mut loaded = Loaded { rules, mods: Vec::new(), skipped_mods: Vec::new() };
        for folder in mods {
            loaded.mods.push(folder);
            match self.with(files, &loaded.mods).load() {
                Ok(rules) => loaded.rules = rules,
                Err(Diagnostics(problems)) => {
                    loaded.skipped_mods.extend(loaded.mods.pop().map(|folder| (folder, problems)))
                }
            }
        }
        Ok(loaded)
    }
}
