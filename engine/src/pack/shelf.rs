//! Resolves many mods of one game, reading and layering the game once.

use std::collections::HashMap;

use super::{
    Packs, Resolved,
    find::{self, Disk},
    layers::{Layers, has_rules},
};
use crate::{diagnostic::Diagnostics, script::header::HeaderReader};

/// What has been read so far. It takes the files to stay as they are.
#[derive(Default)]
pub struct Shelf {
    disk: Disk,
    reader: Option<HeaderReader>,
    /// By the places of a mod's required packs. The first mod of a game only leaves its key.
    games: HashMap<Vec<String>, Option<(usize, Layers)>>,
    /// The required packs of each game, without any mod.
    pub bases: Vec<Resolved>,
}

impl Shelf {
    /// As [`Packs::resolve`]. For a mod of a game that was met before, it also says which of `bases` that is.
    pub fn resolve(&mut self, packs: &Packs) -> Result<(Resolved, Option<usize>), Diagnostics> {
        let order = find::load_order(&packs.requests, &self.disk)?;
        let base = &order[..order.len() - 1];
        let key: Vec<_> = base.iter().map(|pack| format!("{} {}", pack.id(), pack.location)).collect();
        let is_met = self.games.contains_key(&key);
        let game = self.games.entry(key).or_default();
        let is_game = || base.iter().any(|pack| !pack.manifest.spec.library && has_rules(pack));
        if !is_met || base.iter().any(|pack| pack.named) || game.is_none() && !is_game() {
            return Ok((packs.finish(Layers::new(&order)), None));
        }
        let (number, layers) = game.get_or_insert_with(|| {
            let layers = Layers::new(base);
            self.bases.push(layers.clone().finish());
            (self.bases.len() - 1, layers)
        });
        let mut layers = layers.clone();
        layers.push(&order, self.reader.get_or_insert_with(HeaderReader::new));
        Ok((packs.finish(layers), Some(*number)))
    }
}
