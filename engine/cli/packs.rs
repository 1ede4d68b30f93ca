//! The arguments that say which packs to load.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use anstream::eprintln;
use anyhow::Context;
use turnwright::{Location, Packs, Resolved, Rules, printable, slashed};

use crate::{
    terminal::{DIM, print_diagnostics},
    watch::Sources,
};

/// The pack that plays when none is named, outside any pack's folder.
const DEMO: &str = "first_fight";

#[derive(clap::Args, Clone)]
pub struct PackArgs {
    /// Pack folders or built-in ids; later ones layer over earlier ones [default: the pack that you are in]
    #[arg(value_name = "PACK")]
    pub packs: Vec<PathBuf>,
    /// Load an edited spreadsheet over the packs
    #[arg(long, value_name = "CSV")]
    pub sheet: Vec<PathBuf>,
    /// Try one value for this run, such as effects.haste.params.rate=3
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    /// Use the names and sentences of text/LANG.csv
    #[arg(long, value_name = "LANG")]
    pub language: Option<String>,
}

impl PackArgs {
    fn with_overlays(&self, packs: &[impl AsRef<Path>]) -> anyhow::Result<Packs> {
        self.overlay(packs.iter().fold(Packs::new(), Packs::add))
    }

    fn overlay(&self, mut packs: Packs) -> anyhow::Result<Packs> {
        for path in &self.sheet {
            packs = packs
                .sheet(slashed(path), std::fs::read(path).with_context(|| format!("cannot read {}", slashed(path)))?);
        }
        let packs = self.language.iter().fold(packs, Packs::language);
        Ok(self.set.iter().fold(packs, Packs::set))
    }

    /// The same arguments, with a PACK if there is none: the one that the user is in, or else `default`.
    pub fn or(&self, default: &str) -> Self {
        let mut args = self.clone();
        if args.packs.is_empty() {
            args.packs.push(Packs::here().unwrap_or_else(|| default.into()));
        }
        args
    }

    /// The named packs layered together, or the default one.
    pub fn layered(&self) -> anyhow::Result<Packs> {
        self.with_overlays(&self.or(DEMO).packs)
    }

    /// Loads [`Self::layered`], and says which copies were used.
    pub fn load(&self) -> anyhow::Result<Rules> {
        Self::announced(&self.layered()?)
    }

    /// With no PACK, loads a recording's packs. The one that the user is in stands for the one of its id.
    pub fn load_or(&self, recorded: Packs) -> anyhow::Result<Rules> {
        if !self.packs.is_empty() {
            return self.load();
        }
        Self::announced(&self.overlay(Packs::here().into_iter().fold(recorded, Packs::offer))?)
    }

    fn announced(packs: &Packs) -> anyhow::Result<Rules> {
        let rules = packs.load()?;
        announce(rules.source());
        print_diagnostics(rules.warnings());
        Ok(rules)
    }

    /// The last pack named, or the default one, as `test` would load it.
    pub fn last_alone(&self) -> Packs {
        let named = self.or(DEMO).packs;
        named.iter().fold(named.last().into_iter().fold(Packs::new(), Packs::add), Packs::offer)
    }

    /// Each pack that was named, or lies in a named folder of packs, once. With no PACK it is the packs in the current
    /// folder, or else the one around it.
    fn each(&self) -> Vec<PathBuf> {
        let current = vec![PathBuf::from(".")];
        let named = if self.packs.is_empty() && Packs::expand(".") != current { current } else { self.or(".").packs };
        let mut seen = HashSet::new();
        let packs = named.iter().flat_map(Packs::expand);
        packs.filter(|pack| seen.insert(pack.canonicalize().unwrap_or_else(|_| pack.clone()))).collect()
    }

    /// What `check` and `test` look at: each pack with only what it requires, which may be another of them.
    pub fn subjects(&self) -> anyhow::Result<Vec<Subject>> {
        let each = self.each();
        // Packs in one folder find each other without being offered.
        let offered = if self.packs.len() > 1 { &each[..] } else { &[] };
        let subject = |name: &PathBuf| {
            let packs = offered.iter().fold(self.with_overlays(&[name])?, Packs::offer);
            Ok(Subject { name: name.clone(), packs })
        };
        each.iter().map(subject).collect()
    }

    /// Whether it names several packs, each once and none a folder of packs, so that they could be layered.
    pub fn names_several(&self) -> bool {
        self.packs.len() > 1 && self.each() == self.packs
    }

    /// The folders and sheets that these arguments lead to now. A pack that cannot be loaded still has its folder.
    pub fn sources<'a>(&self, subjects: impl Iterator<Item = &'a Packs>) -> Sources {
        let loaded = subjects.filter_map(|packs| packs.resolve().ok()).flat_map(|resolved| resolved.packs);
        let loaded = loaded.filter_map(|pack| match pack.location {
            Location::Folder(folder) => Some(folder),
            _ => None,
        });
        let named = self.packs.iter().filter(|path| path.is_dir()).cloned();
        Sources { folders: named.chain(loaded).collect(), files: self.sheet.clone() }
    }
}

/// One pack to check or test.
pub struct Subject {
    /// What the command line calls it.
    pub name: PathBuf,
    pub packs: Packs,
}

/// Says where each pack was found, and what sheets and `--set` changed.
pub fn announce(source: &Resolved) {
    let packs: Vec<_> =
        source.packs.iter().map(|pack| format!("{} {} ({})", pack.id, pack.version, pack.location)).collect();
    eprintln!("{DIM}Using {}{DIM:#}", printable(&packs.join(", ")));
    source.changes.iter().for_each(|change| eprintln!("{DIM}{}{DIM:#}", printable(&change.to_string())));
}
