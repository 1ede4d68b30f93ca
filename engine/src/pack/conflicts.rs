//! Notices when two packs that know nothing of each other change one value.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{find::Pack, path::Path};
use crate::{diagnostic::Diagnostic, yaml::Place};

const LEFT_OUT: &str = "the value is no longer there, so this change is left out";

#[derive(Clone)]
pub struct Conflicts {
    builds_on: HashMap<String, BTreeSet<String>>,
    /// Where each changed path was changed, once for each pack.
    claims: BTreeMap<Path, Vec<Place>>,
}

impl Conflicts {
    pub fn new(packs: &[Pack]) -> Self {
        let builds_on = packs.iter().map(|pack| (pack.id().to_owned(), pack.builds_on.clone())).collect();
        Self { builds_on, claims: BTreeMap::new() }
    }

    pub fn meet(&mut self, pack: &Pack) {
        self.builds_on.insert(pack.id().to_owned(), pack.builds_on.clone());
    }

    /// Whether these are two packs, and neither requires the other. A sheet is not a pack.
    pub fn are_unrelated(&self, one: &str, other: &str) -> bool {
        let ignores = |pack: &str, other: &str| self.builds_on.get(pack).is_some_and(|known| !known.contains(other));
        one != other && ignores(one, other) && ignores(other, one)
    }

    /// Whether `pack` is `other` or builds on it.
    pub fn knows(&self, pack: &str, other: &str) -> bool {
        pack == other || self.builds_on.get(pack).is_some_and(|known| known.contains(other))
    }

    /// Records a change that overrides nothing.
    pub fn note(&mut self, path: Path, place: Place) {
        let claims = self.claims.entry(path).or_default();
        if claims.iter().all(|earlier| earlier.file().pack != place.file().pack) {
            claims.push(place);
        }
    }

    /// Records a change, and warns of each unrelated pack that changed the same value, a part of it or its whole.
    pub fn claim(&mut self, path: Path, place: Place) -> Vec<Diagnostic> {
        let pack = &place.file().pack;
        let rivals = self.rivals(&path, pack).into_iter();
        let warnings =
            rivals.map(|(rival, at)| warning(&path, &place, rival, at, &format!("`{pack}` loads later, so it wins")));
        let warnings = warnings.collect();
        self.note(path, place);
        warnings
    }

    /// A warning, if a change cannot be made because of what an unrelated pack did first.
    pub fn excuse(&self, path: &Path, place: &Place) -> Option<Diagnostic> {
        let (rival, at) = self.rivals(path, &place.file().pack).pop()?;
        Some(warning(path, place, rival, at, LEFT_OUT))
    }

    fn rivals(&self, path: &Path, pack: &str) -> Vec<(&Path, &Place)> {
        let wholes = (1..path.len()).filter_map(|length| self.claims.get_key_value(&path.first(length)));
        let parts = self.claims.range(path..).take_while(|(other, _)| other.starts_with(path));
        let claims = wholes.chain(parts).flat_map(|(other, places)| places.iter().map(move |place| (other, place)));
        let mut seen = BTreeSet::new();
        claims.filter(|(_, at)| self.are_unrelated(&at.file().pack, pack) && seen.insert(&at.file().pack)).collect()
    }
}

/// The warning for a change to a list's item that an unrelated pack has removed.
pub fn removed(path: &Path, place: &Place, removal: &Place) -> Diagnostic {
    warning(path, place, path, removal, LEFT_OUT)
}

fn warning(path: &Path, place: &Place, rival: &Path, rival_place: &Place, outcome: &str) -> Diagnostic {
    let (first, second) = (&rival_place.file().pack, &place.file().pack);
    let shared = if rival.len() > path.len() { rival } else { path };
    Diagnostic::warning("pack-conflict", format!("`{first}` and `{second}` both change `{shared}`"))
        .at(place.key_span(&path.to_string()))
        .help(format!("`{first}` does so at {}; {outcome}", rival_place.key_span("")))
        .help("if that is meant, have one pack require the other")
}
