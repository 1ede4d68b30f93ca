//! The searching AI. It tries each command on copies of the battle with fresh dice, lets the pack's own rules play on for
//! a few turns, and judges where that leads. It keeps the rules' own choice unless another is clearly better.

mod candidates;
mod imagining;
mod learning;
mod race;
mod worth;

use std::sync::Arc;

pub use race::Weighed;
use serde_json::Value as Json;

use super::{Control, Plan, Runner, Why};
use crate::{
    ids::{UnitId, Word},
    limits,
    log::{Operation, Step, show_json},
    rules::{RuleTables, unknown},
    spec::{Ai, Effort},
    value::Refusal,
};

/// The teams that are not played as the pack says.
pub type TeamAis = Option<Arc<[(Word, Ai)]>>;

/// An explanation lists this many commands, the best first.
const SHOWN: usize = 8;

impl RuleTables {
    /// `teams` are those that can be named.
    pub fn team_ais<'a>(
        &self,
        teams: &[Word],
        wanted: impl IntoIterator<Item = (&'a String, &'a Ai)>,
    ) -> Result<TeamAis, Refusal> {
        let names = || teams.iter().map(|&team| self.words.text(team));
        let find = |(name, &ai): (&String, &Ai)| {
            let place = names().position(|known| known == name).ok_or_else(|| unknown("team", name, names()))?;
            Ok((teams[place], ai))
        };
        let mut ais = wanted.into_iter().map(find).collect::<Result<Vec<_>, Refusal>>()?;
        ais.retain(|(_, ai)| *ai != Ai::Pack);
        Ok((!ais.is_empty()).then(|| ais.into()))
    }
}

pub fn ai_of_team(ais: &TeamAis, team: Word) -> Ai {
    ais.iter().flat_map(|ais| ais.iter()).find(|(named, _)| *named == team).map_or(Ai::Pack, |&(_, ai)| ai)
}

impl Runner<'_> {
    /// Whether some unit may be played by more than its written rules.
    #[inline(always)]
    pub(super) fn has_other_ais(&self) -> bool {
        (self.rules.searches | self.state.ais.is_some()) && !self.scratch.session.is_imagined
    }

    /// Never [`Ai::Pack`].
    pub(super) fn ai_of(&self, unit: UnitId) -> Ai {
        let unit = &self.state.units[unit];
        match ai_of_team(&self.state.ais, self.state.teams[unit.team].id) {
            _ if !self.has_other_ais() => Ai::Rules,
            Ai::Pack => self.rules.templates[unit.template].search.map_or(Ai::Rules, Ai::Search),
            ai => ai,
        }
    }

    /// Gives the unit its command, unless its written rules are to. That is a phase of its own, so that a question which
    /// plays the action again does not search again.
    #[cold]
    pub(super) fn choose_ahead(&mut self, unit: UnitId) -> bool {
        let ai = self.ai_of(unit);
        if ai == Ai::Rules {
            return false;
        }
        self.conclude();
        if self.state.alive(unit) && self.state.course.verdict.is_none() {
            let plan =
                if let Ai::Search(effort) = ai { self.searched_plan(unit, effort) } else { self.random_plan(unit) };
            let orders = self.state.orders_mut(unit);
            (orders.control, orders.plan) = (Some(Control::Script), Some(Box::new(plan)));
        }
        true
    }

    fn searched_plan(&mut self, unit: UnitId, effort: Effort) -> Plan {
        // A fault on a copy goes unheard.
        if let Some(score) = self.rules.templates[self.state.units[unit].template].score {
            self.calculate_program(score, unit, unit, &mut Why(None));
        }
        let mut weighed = self.weigh_commands(unit, effort);
        let shown = if self.explaining() { &weighed[..weighed.len().min(SHOWN)] } else { &[] };
        let reasons = shown.iter().enumerate().map(|(place, one)| self.reason(place == 0, one)).collect();
        self.scratch.allowance.spend(limits::SEARCH_STEPS);
        Plan { reasons, ..weighed.swap_remove(0).choice }
    }

    fn reason(&self, is_chosen: bool, weighed: &Weighed<Plan>) -> Step {
        let Weighed { choice: plan, gain, trials, is_usual } = weighed;
        let parts = [
            Some(plan.skill.map_or("wait".to_owned(), |skill| self.skill_key(skill))),
            Some(self.to_json(&plan.option)).filter(|option| !option.is_null()).as_ref().map(show_json),
            plan.target.map(|target| format!("on {}", self.key(target))),
            Some(if *is_usual { "(the rules' choice)".to_owned() } else { format!("({trials} tried)") }),
        ];
        let by = parts.into_iter().flatten().collect::<Vec<_>>().join(" ");
        Step::new(if is_chosen { Operation::Choose } else { Operation::Weigh }, *gain, *gain, by)
    }

    /// The answer to the open question, if it is a searching unit's to give.
    pub(super) fn searched_answer(&self) -> Option<Json> {
        let (unit, shown) = self.state.question.as_ref().map(|open| (open.unit, &open.shown))?;
        // The unit may have joined in the phase that asks.
        let (team, template) = (&shown.teams[shown.units[unit].team], shown.units[unit].template);
        let effort = match ai_of_team(&self.state.ais, team.id) {
            _ if team.hosted => return None,
            Ai::Search(effort) => effort,
            _ => self.rules.templates[template].search.unwrap_or_default(),
        };
        Some(self.weigh_answers(effort).swap_remove(0).choice)
    }
}
