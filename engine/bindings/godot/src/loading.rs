//! From a resource's properties to rules.

use std::{path::PathBuf, sync::Arc};

use engine::{Diagnostic, Diagnostics, Packs, Rules, slashed};
use godot::{classes::DirAccess, prelude::*};

use crate::project_files::{ProjectFiles, on_disk};

/// The properties that say what is loaded.
#[derive(Clone, PartialEq)]
pub struct Sources {
    pub packs: PackedStringArray,
    pub mods_folder: GString,
    pub overrides: PackedStringArray,
}

pub struct Loaded {
    pub rules: Rules,
    /// Each mod that would not load, and why.
    pub skipped_mods: Vec<(String, Vec<Diagnostic>)>,
}

impl Sources {
    fn with(&self, files: &Arc<ProjectFiles>, mods: &[PathBuf]) -> Packs {
        let add = |packs: Packs, name: &GString| match name.simplify_path().to_string() {
            folder if folder.starts_with("res://") => packs.add_from(files.clone(), &folder),
            // The engine's own reader keeps a player's links from leading out of the pack.
            folder if folder.contains('/') => packs.add(on_disk(&folder)),
            id => packs.add_built_in(&id),
        };
        let packs = mods.iter().fold(self.packs.as_slice().iter().fold(Packs::new(), add), Packs::add);
        self.overrides.as_slice().iter().fold(packs, |packs, assignment| packs.set(assignment.to_string()))
    }

    /// In the order of their names.
    fn mods(&self) -> Vec<PathBuf> {
        let Some(folder) = Some(&self.mods_folder).filter(|path| !path.is_empty()).and_then(DirAccess::open) else {
            return Vec::new();
        };
        let (names, path) = (folder.get_directories(), on_disk(&self.mods_folder.to_string()));
        let visible = names.as_slice().iter().filter(|name| !name.begins_with(".") && !name.begins_with("__"));
        visible.map(|name| path.join(name.to_string())).collect()
    }

    pub fn check(&self) -> Vec<Diagnostic> {
        self.with(&Arc::default(), &self.mods()).check()
    }

    /// A player's broken mod is left out, and does not stop the game.
    pub fn load(&self, files: &Arc<ProjectFiles>) -> Result<Loaded, Diagnostics> {
        let mods = self.mods();
        let mut loaded = match self.with(files, &mods).load() {
            Err(_) if !mods.is_empty() => Loaded { rules: self.with(files, &[]).load()?, skipped_mods: Vec::new() },
            all => return all.map(|rules| Loaded { rules, skipped_mods: Vec::new() }),
        };
        let mut kept = Vec::new();
        for folder in mods {
            kept.push(folder);
            match self.with(files, &kept).load() {
                Ok(rules) => loaded.rules = rules,
                Err(Diagnostics(problems)) => {
                    loaded.skipped_mods.extend(kept.pop().map(|path| (slashed(&path), problems)))
                }
            }
        }
        Ok(loaded)
    }
}
