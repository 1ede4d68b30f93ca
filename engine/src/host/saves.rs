//! Saving a battle, opening it again, and taking a team out of it.

use std::{io, path::Path};

use super::Battle;
use crate::{
    battle::Session,
    error::Error,
    rules::Rules,
    save::{
        Party, Saved,
        envelope::{self, FileKind},
    },
};

impl Battle {
    pub(crate) fn saved(&self) -> Saved {
        Saved::of(&self.rules, &self.state, self.session.level)
    }

    pub(crate) fn from_saved(
        rules: &Rules,
        saved: &Saved,
        session: Option<Session>,
    ) -> Result<(Self, Vec<String>), Error> {
        let mut session = session.unwrap_or(Session { level: saved.log, ..Default::default() });
        let (state, notes) = saved.restore(rules, &mut session)?;
        Ok((Self { rules: rules.clone(), state, session }, notes))
    }

    /// A team as it stands, for the next battle: pools, the fallen, equipment and `lasting` effects.
    /// Summons stay behind.
    pub fn party(&self, team: &str) -> Result<Party, Error> {
        Party::of(&self.rules.0, &self.state, team)
    }

    /// The whole battle as JSON. Events that have not been taken are not part of it.
    #[must_use]
    pub fn save(&self) -> String {
        envelope::seal(FileKind::Save, &self.saved())
    }

    /// Writes [`Battle::save`] to a file. Whatever goes wrong, the file is either as it was or complete.
    pub fn save_to(&self, path: impl AsRef<Path>) -> io::Result<()> {
        envelope::write(path.as_ref(), &self.save())
    }

    /// Opens a save. The rules may have been patched since; the list says what had to be dropped or changed.
    pub fn restore(rules: &Rules, bytes: &[u8]) -> Result<(Self, Vec<String>), Error> {
        Self::from_saved(rules, &envelope::open(FileKind::Save, bytes)?, None)
    }

    /// Goes on under new rules, exactly as a save would. The list says what had to be dropped or changed.
    /// An error changes nothing.
    pub fn reload(&mut self, rules: &Rules) -> Result<Vec<String>, Error> {
        let session = Session { tally: None, coverage: None, ..self.session.clone() };
        let (battle, notes) = Self::from_saved(rules, &self.saved(), Some(session))?;
        *self = battle;
        Ok(notes)
    }
}
