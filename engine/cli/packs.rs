//! The arguments that say which packs to load.

use std::path::{Path, PathBuf};

use anstream::eprintln;
use anyhow::Context;
use turnwright::{Packs, Resolved, Rules, printable};

use crate::terminal::{DIM, print_diagnostics};

/// The pack that plays when none is named.
const DEMO: &str = "tactics";

#[derive(clap::Args, Clone)]
pub struct PackArgs {
    /// Pack folders or built-in ids; later ones layer over earlier ones
    #[arg(value_name = "PACK")]
    pub packs: Vec<PathBuf>,
    /// Load an edited spreadsheet over the packs
    #[arg(long, value_name = "CSV")]
    pub sheet: Vec<PathBuf>,
    /// Try one value for this run, such as effects.haste.params.rate=3
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
}

impl PackArgs {
    fn with_overlays(&self, packs: &[impl AsRef<Path>]) -> anyhow::Result<Packs> {
        let mut packs = packs.iter().fold(Packs::new(), Packs::add);
        for path in &self.sheet {
            packs = packs.sheet(
                path.display().to_string(),
                std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?,
            );
        }
        Ok(self.set.iter().fold(packs, Packs::set))
    }

    /// The named packs layered together, or the demo.
    pub fn layered(&self) -> anyhow::Result<Packs> {
        if self.packs.is_empty() { self.with_overlays(&[DEMO]) } else { self.with_overlays(&self.packs) }
    }

    /// Loads [`Self::layered`], and says which copies were used.
    pub fn load(&self) -> anyhow::Result<Rules> {
        let rules = self.layered()?.load()?;
        announce(rules.source());
        print_diagnostics(rules.warnings());
        Ok(rules)
    }

    /// What `check` and `test` look at, one after another. Packs that can be layered are;
    /// separate games, and those in a folder of packs, each stand alone. With no PACK it is the current folder.
    pub fn subjects(&self) -> anyhow::Result<Vec<Packs>> {
        let named = if self.packs.is_empty() { &[PathBuf::from(".")][..] } else { &self.packs };
        let each: Vec<_> = named.iter().flat_map(Packs::expand).collect();
        if each.len() > 1
            && each == named
            && self
                .with_overlays(named)?
                .resolve()
                .is_ok_and(|together| together.diagnostics.iter().all(|problem| !problem.is_error()))
        {
            return Ok(vec![self.with_overlays(named)?]);
        }
        each.iter().map(|pack| self.with_overlays(&[pack])).collect()
    }
}

/// Says where each pack was found, and what sheets and `--set` changed.
pub fn announce(source: &Resolved) {
    let packs: Vec<_> =
        source.packs.iter().map(|pack| format!("{} {} ({})", pack.id, pack.version, pack.location)).collect();
    eprintln!("{DIM}Using {}{DIM:#}", printable(&packs.join(", ")));
    source.changes.iter().for_each(|change| eprintln!("{DIM}{}{DIM:#}", printable(&change.to_string())));
}
