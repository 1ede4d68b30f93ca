//! An encounter that is several battles.

use super::{Apply, RuleTables};
use crate::ids::{EncounterId, Word};

/// Its `Encounter` lists every team and unit that any of the battles lines up, with the travelling team first.
#[derive(Clone, Default)]
pub struct Sequence {
    /// For each battle, the encounters that it is drawn from. No list is empty.
    pub battles: Vec<Vec<EncounterId>>,
    pub between: Vec<Apply>,
    /// Outcomes that do as well as a win.
    pub goes_on_after: Vec<Word>,
    /// The team that travels.
    pub team: Word,
}

impl RuleTables {
    pub fn sequence(&self, encounter: EncounterId) -> Option<&Sequence> {
        self.encounters[encounter].sequence.as_ref()
    }
}
