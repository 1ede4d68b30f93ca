//! Saves, hot reload and carry-over: a battle written down by name, and read back under rules that may have changed.

mod capture;
mod carry_over;
pub mod envelope;
mod format;
mod instances;
mod names;
mod party;
mod renames;
mod restore;
mod values;

use std::{io, path::Path};

use envelope::FileKind;
pub use format::{ContentStamp, Saved};
pub use party::{CarriedCondition, CarriedEffect, Member, Party};

use crate::{
    battle::Session,
    host::{Battle, Error},
    rules::Rules,
};

impl Battle {
    /// The whole battle as JSON. Events that have not been taken are not part of it.
    pub fn save(&self) -> String {
        envelope::seal(FileKind::Save, &Saved::of(self))
    }

    /// Writes [`Battle::save`] to a file. Whatever goes wrong, the file is either as it was or complete.
    pub fn save_to(&self, path: impl AsRef<Path>) -> io::Result<()> {
        envelope::write(path.as_ref(), &self.save())
    }

    /// Opens a save. The rules may have been patched since; the list says what had to be dropped or changed.
    pub fn restore(rules: &Rules, bytes: &[u8]) -> Result<(Self, Vec<String>), Error> {
        envelope::open::<Saved>(FileKind::Save, bytes)?.restore(rules, None)
    }

    /// Goes on under new rules, exactly as a save would. The list says what had to be dropped or changed.
    /// An error changes nothing.
    pub fn reload(&mut self, rules: &Rules) -> Result<Vec<String>, Error> {
        let session = Session { tally: None, coverage: None, ..self.session.clone() };
        let (battle, notes) = Saved::of(self).restore(rules, Some(session))?;
        *self = battle;
        Ok(notes)
    }
}
