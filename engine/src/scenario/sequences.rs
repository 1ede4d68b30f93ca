//! A scenario's way through a sequence: the `next_battle` step, and the values under `sequence`.

use serde_json::{Value as Json, json};

use super::{
    names::{Names, Want, fields_of, one_of},
    spec::{NextBattleSpec, StepSpec},
};
use crate::{
    battle::{Horizon, Runner},
    diagnostic::Diagnostic,
    host::{Battle, SequenceView},
    ids::EncounterId,
    rules::{Kind, unknown},
    save::Party,
    value::Refusal,
    yaml::Node,
};

/// Takes the step, if it is `next_battle`.
pub fn step(battle: &mut Battle, step: &StepSpec) -> Option<Result<Vec<Diagnostic>, Refusal>> {
    let StepSpec::NextBattle(spec) = step else { return None };
    Some(next_battle(battle, spec).map(|()| Vec::new()))
}

fn next_battle(battle: &mut Battle, spec: &NextBattleSpec) -> Result<(), Refusal> {
    let rules = battle.rules.0.clone();
    let mut next = battle.following().map_err(|error| error.to_string())?;
    if let (Some(id), Some((journey, sequence))) = (&spec.encounter, next.sequence(&rules)) {
        next.encounter = rules.words.require(id)?;
        if !sequence.battles[usize::from(journey.place)].contains(&next.encounter) {
            return Err(format!("battle {} of the sequence cannot be `{id}`", journey.place + 1).into());
        }
    }
    let party = Party::travelling(&rules, &battle.state);
    party.and_then(|party| battle.go_on(next, &party)).map_err(|error| error.to_string())?;
    battle.play(|runner| runner.step(Horizon::Open));
    Ok(())
}

/// The value of `sequence.FIELD`.
pub fn look_up(runner: &Runner, field: &str) -> Result<Json, Refusal> {
    let view = json!(SequenceView::of(runner.rules, &runner.state));
    view.get(field).cloned().ok_or_else(|| unknown("sequence value", field, fields_of::<SequenceView>()))
}

impl<'a> Names<'a> {
    pub fn is_sequence(&self) -> bool {
        self.rules.sequence(self.encounter).is_some()
    }

    /// The ids of the encounters that the scenario can play.
    pub fn encounters(&self) -> Vec<&'a str> {
        let id = |&encounter: &EncounterId| self.rules.words.text(self.rules.encounters[encounter].id);
        match self.rules.sequence(self.encounter) {
            Some(sequence) => sequence.battles.iter().flatten().map(id).collect(),
            None => vec![id(&self.encounter)],
        }
    }

    pub fn next_battle(&mut self, node: &Node) {
        if !self.is_sequence() {
            let problem = Diagnostic::error("bad-sequence", "`next_battle` needs an `encounter` that is a sequence");
            self.problems.push(problem.at(node.span()));
        } else if let Some(encounter) = node.get("encounter") {
            self.value(Want::OneOf("encounter of this sequence named", &self.encounters()), encounter);
        }
    }

    /// What `sequence.FIELD` can be.
    pub fn of_sequence(&self, field: &str) -> Result<Want<'static>, Diagnostic> {
        one_of("sequence value", field, fields_of::<SequenceView>())?;
        Ok(match field {
            "battle" | "battles" => Want::Number,
            "goes_on" | "cleared" => Want::Flag,
            "id" | "encounter" => Want::Id(Kind::Encounter),
            "team" => Want::Team,
            _ => Want::Any,
        })
    }
}
