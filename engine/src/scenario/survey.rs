//! Checks many packs, without checking a game all over again for each of its mods.

use crate::{
    diagnostic::{Diagnostic, Diagnostics},
    pack::{Packs, Resolved, Shelf},
    rules::{Kind, Rules},
};

/// Finds what is wrong with one set of packs after another. It reads each folder once, so make a new one after an edit.
#[derive(Default)]
pub struct Survey {
    shelf: Shelf,
    /// The rules of each base on the shelf, if it loads.
    bases: Vec<Option<Rules>>,
}

impl Survey {
    /// The packs as layered, and what [`Packs::load`] and [`Rules::problems`] would find in them. It fails as
    /// [`Packs::resolve`] does.
    pub fn check(&mut self, packs: &Packs) -> Result<(Resolved, Vec<Diagnostic>), Diagnostics> {
        let (mut resolved, base) = self.shelf.resolve(packs)?;
        if let Some(base) = base {
            self.bases.extend(self.shelf.bases[self.bases.len()..].iter().map(|base| base.clone().load().ok()));
            if let Some(base) = self.bases[base].as_ref().filter(|base| adds_no_problem(&resolved, base)) {
                return Ok((resolved, base.warnings().to_vec()));
            }
            // A doubt may be the shortcut's own, so only a whole load says what is wrong.
            resolved = packs.resolve()?;
        }
        let problems = resolved.clone().load().map_or_else(|problems| problems.0, |rules| rules.problems());
        Ok((resolved, problems))
    }
}

/// An abridged pack keeps what a changed entry mentions, but not a sequence that mentions it.
fn changes_a_sequences_battle(modded: &Resolved, base: &Rules) -> bool {
    let sequences = base.0.encounters.iter().filter_map(|encounter| encounter.sequence.as_ref());
    sequences.flat_map(|sequence| sequence.battles.iter().flatten()).any(|&battle| {
        let id = base.0.words.text(base.0.encounters[battle].id);
        let [old, new] = [base.source(), modded].map(|source| source.document.key("encounters").key(id));
        old != new || !old.key("teams").keys().eq(new.key("teams").keys())
    })
}

fn adds_no_problem(modded: &Resolved, base: &Rules) -> bool {
    if changes_a_sequences_battle(modded, base) {
        return false;
    }
    let abridged = modded.abridged(base.source(), base.0.words.all(Kind::Tag)).and_then(|part| part.load().ok());
    abridged.is_some_and(|rules| {
        !rules.0.checks.has_strange_words && rules.problems().iter().all(|problem| base.warnings().contains(problem))
    })
}
