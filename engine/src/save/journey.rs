//! A battle's place in its sequence, written down by name.

use serde::{Deserialize, Serialize};

use super::names::{Reader, Trouble, ensure};
use crate::{battle::Journey, ids::EncounterId, pack::NameKind, rules::RuleTables};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedJourney {
    pub id: String,
    /// From 1.
    pub battle: u16,
    /// As text, because JavaScript rounds large numbers.
    pub seed: Option<String>,
    pub host_teams: Vec<String>,
}

impl SavedJourney {
    pub fn of(rules: &RuleTables, journey: Journey) -> Self {
        Self {
            id: rules.text(rules.encounters[journey.sequence].id),
            battle: journey.place + 1,
            seed: journey.seed.map(|seed| seed.to_string()),
            host_teams: journey.hosted_teams(rules).map(|team| rules.text(team)).collect(),
        }
    }

    /// `None` if the rules no longer have the sequence.
    pub(super) fn restore(&self, reader: &mut Reader) -> Result<Option<Journey>, Trouble> {
        let (rules, id) = (reader.rules, &self.id);
        ensure(self.battle > 0, "its sequence has no battle 0")?;
        let seed = self.seed.as_deref().map(str::parse).transpose().map_err(|_| "its seed is not a number")?;
        let found = reader.current::<EncounterId>(id).and_then(|found| Some((found, rules.sequence(found)?)));
        let Some((sequence, definition)) = found else {
            reader.note(format!("there is no sequence `{id}` any more; no battle follows this one"));
            return Ok(None);
        };
        let last = definition.battles.len() as u16;
        if self.battle > last {
            reader.note(format!("`{id}` has no battle {} any more; this one is its last", self.battle));
        }
        let mut journey = Journey { sequence, place: self.battle.min(last) - 1, seed, hosted: 0 };
        for team in &self.host_teams {
            if journey.host(rules, team).is_none() {
                journey.host(rules, rules.source.aliases.current(NameKind::Team, team));
            }
        }
        Ok(Some(journey))
    }
}
