//! Answering what a script asks in mid-action.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value as Json;

use super::{Battle, Status};
use crate::{battle::OpenQuestion, diagnostic::ErrorCode, error::Error, log::show_json};

/// What a script asks one of the host's units.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Question {
    /// The unit's id.
    pub unit: String,
    /// The name that the script gave it.
    pub name: String,
    /// Words for the player, if the script gave any.
    pub prompt: Option<String>,
    /// The answers that it takes. A unit is given by its id.
    pub choices: Vec<Json>,
}

impl Battle {
    /// The question that holds the battle up, if one does. Until it is answered the status is
    /// [`Status::NeedsCommand`], time stands still, and views show the moment at which it was asked.
    #[must_use]
    pub fn question(&self) -> Option<Question> {
        self.state.question.as_ref().map(|open| Question {
            unit: open.shown.key(&self.rules.0, open.unit),
            name: open.name.clone(),
            prompt: open.prompt.as_ref().map(|prompt| self.rules.phrase(prompt)),
            choices: open.choices.clone(),
        })
    }

    /// Answers the question with one of its choices, and plays on to the end of that phase or its next question.
    pub fn answer(&mut self, answer: impl Into<Json>) -> Result<Status, Error> {
        let open = self.open_question()?;
        // As a script would have it, so that 2.0 is 2.
        let answer = self.rules.0.to_json(&self.rules.0.words.literal(&answer.into()), &|_| Json::Null);
        if !open.choices.contains(&answer) {
            let (answer, choices) = (show_json(&answer), show_json(&open.choices.clone().into()));
            return Err(Error::Illegal(ErrorCode::BadOption.because(format!("{answer} is not one of {choices}"))));
        }
        Ok(self.drive(|runner| runner.answer(answer)))
    }

    pub(super) fn open_question(&self) -> Result<&OpenQuestion, Error> {
        self.state
            .question
            .as_deref()
            .ok_or_else(|| Error::Illegal(ErrorCode::NotWaiting.because("no question is waiting")))
    }

    pub(super) fn require_no_question(&self) -> Result<(), Error> {
        match &self.state.question {
            None => Ok(()),
            Some(open) => Err(Error::Illegal(
                ErrorCode::QuestionOpen.because(format!("the question `{}` needs its answer first", open.name)),
            )),
        }
    }
}
