//! Scenarios with `host_teams`, which drive the battle through the same calls as a game.

use std::time::Duration;

use super::spec::StepSpec;
use crate::{
    diagnostic::Diagnostic,
    host::{Battle, Status},
    value::Refusal,
};

/// Lets the battle run up to a step, and takes the step if it is a host's call.
pub fn step(battle: &mut Battle, step: &StepSpec) -> Option<Result<Vec<Diagnostic>, Refusal>> {
    if battle.session.manual {
        return match step {
            StepSpec::Command(_) => Some(Err("`command` needs `host_teams` in the scenario".into())),
            StepSpec::Answer(_) => {
                Some(Err("`answer` needs `host_teams` in the scenario; without them, `force` the answer".into()))
            }
            _ => None,
        };
    }
    battle.catch_up();
    let outcome = match step {
        _ if battle.outcome().is_some() && !matches!(step, StepSpec::Command(_) | StepSpec::Answer(_)) => return None,
        StepSpec::Answer(answer) => battle.answer(answer.clone()).map(drop).map_err(|error| error.to_string()),
        StepSpec::Command(command) => {
            // Under the gauge, the wait may be left out.
            while battle.pending().is_empty() && battle.advance() == Status::Running && battle.session.unfinished {}
            battle.submit(command).map_err(|error| error.to_string())
        }
        &StepSpec::RealSeconds(seconds) => {
            battle.advance_by(Duration::from_nanos((seconds * 1e9).round() as u64));
            Ok(())
        }
        _ => return None,
    };
    battle.catch_up();
    Some(outcome.map(|()| Vec::new()).map_err(Refusal::from))
}
