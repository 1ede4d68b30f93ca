//! A battle as it stood at one event, which may be in the middle of an action.

use crate::{
    battle::{Session, Watch},
    diagnostic::Reason,
    error::Error,
    host::{Battle, Setup, Status},
    log::Reading,
    replay::Replay,
    rules::Rules,
    scenario::{Scenario, ScenarioOptions},
};

/// A battle as it stood when one event was logged. It can be asked about, but cannot go on.
#[derive(Clone, Debug)]
pub struct Moment(Battle);

impl Moment {
    /// At the event with this number of a battle that the AI plays.
    pub fn in_run(rules: &Rules, setup: &Setup, event: u64) -> Result<Self, Error> {
        let (mut battle, _) = Battle::start(rules, setup, watching(event))?;
        while battle.state.events < event
            && (matches!(battle.step(), Status::Running | Status::Fault) || battle.next_battle().is_ok())
        {
            battle.take_events();
        }
        Self::seen_by(Some(&battle), event)
    }

    /// At the event with this number of a replay.
    pub fn in_replay(rules: &Rules, replay: &Replay, event: u64) -> Result<Self, Error> {
        let mut playback = replay.play_in(rules, watching(event))?;
        while playback.battle().state.events < event && playback.next().is_some() {}
        Self::seen_by(Some(playback.battle()), event)
    }

    /// At the event with this number of a scenario, or after its last step.
    pub fn in_scenario(scenario: &Scenario, event: Option<u64>) -> Result<Self, Error> {
        let battle = scenario.run_in(ScenarioOptions::default(), watching(event.unwrap_or(0))).battle;
        match (battle, event) {
            (Some(battle), None) => Ok(Self(battle)),
            (battle, event) => Self::seen_by(battle.as_ref(), event.unwrap_or(1)),
        }
    }

    fn seen_by(battle: Option<&Battle>, event: u64) -> Result<Self, Error> {
        let seen = battle.and_then(|battle| Some((battle.rules.clone(), battle.session.watch.as_ref()?.seen.clone()?)));
        let (rules, state) = seen.ok_or_else(|| {
            Error::Invalid(Reason::unknown("event", event, format!("this battle has no event {event}")))
        })?;
        Ok(Self(Battle { rules, state, session: Session::default() }))
    }

    /// As [`Battle::explain_stat`].
    pub fn explain_stat(&self, unit: &str, stat: &str) -> Result<Reading, Error> {
        self.0.explain_stat(unit, stat)
    }
}

fn watching(event: u64) -> Session {
    Session { watch: Some(Box::new(Watch { event, seen: None })), ..Default::default() }
}
