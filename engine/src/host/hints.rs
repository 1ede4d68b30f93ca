//! Asking the searching AI what it would do.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value as Json;

use super::{Battle, Command};
use crate::{
    battle::{Runner, Weighed},
    diagnostic::ErrorCode,
    error::Error,
    spec::Effort,
};

/// A choice that the searching AI weighed.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "{T}Hint")]
#[non_exhaustive]
pub struct Hint<T> {
    /// The command to submit, or the answer to give.
    pub choice: T,
    /// Its lead over what the unit's written rules would do, in points of the expected end: a whole team's health is
    /// 100, and victory is 100 above defeat.
    pub gain: f64,
    /// How many times it was tried. A gain from few trials is rough.
    pub trials: usize,
    /// The unit's written rules would do this.
    pub is_usual: bool,
}

fn hints<T, U>(weighed: Vec<Weighed<T>>, written: impl Fn(T) -> U) -> Vec<Hint<U>> {
    let hint = |Weighed { choice, gain, trials, is_usual }| Hint { choice: written(choice), gain, trials, is_usual };
    weighed.into_iter().map(hint).collect()
}

impl Battle {
    /// The commands that the searching AI weighs for a pending unit. It would give the first. This changes nothing, and
    /// sees neither the coming dice nor a foe's hidden command.
    pub fn hint(&self, unit: &str, effort: Effort) -> Result<Vec<Hint<Command>>, Error> {
        let unit = self.pending_unit(unit)?;
        Ok(self.imagine(|runner| hints(runner.weigh_commands(unit, effort), |plan| runner.command(unit, &plan))))
    }

    /// As [`Battle::hint`], for the open question.
    pub fn hint_answer(&self, effort: Effort) -> Result<Vec<Hint<Json>>, Error> {
        self.open_question()?;
        let weigh = |runner: &mut Runner| hints(runner.weigh_answers(effort), |answer| answer);
        Ok(Runner::enter(&self.rules, &mut self.state.clone(), &mut self.session.silent(), weigh))
    }

    /// Gives the battle other dice from here on, so that looking ahead on a copy does not foresee the real ones.
    pub fn reseed(&mut self, seed: u64) -> Result<(), Error> {
        self.require_no_question()?;
        self.state.reseed(seed);
        Ok(())
    }

    pub(super) fn pending_unit(&self, unit: &str) -> Result<crate::ids::UnitId, Error> {
        self.require_no_question()?;
        let found = self.state.find_unit(&self.rules.0, unit)?;
        let not_waiting =
            || Error::Illegal(ErrorCode::NotWaiting.because(format!("{unit} is not waiting for a command")));
        self.state.units[found].awaits_host().then_some(found).ok_or_else(not_waiting)
    }
}
