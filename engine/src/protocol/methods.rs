//! The table of methods, which feeds both the dispatch and the schema.

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value as Json;

use super::{
    Failure, FailureKind, battles, content,
    handles::Handles,
    message::{Writer, read},
    names, questions, saves,
    schema::SchemaBuilder,
    trials,
};
use crate::rules::unknown;

/// A method's params, which know how to carry it out.
pub trait Method: DeserializeOwned + JsonSchema {
    type Result: Serialize + JsonSchema;

    fn run(self, handles: &mut Handles) -> Result<Self::Result, Failure>;
}

macro_rules! methods {
    ($($name:literal => $method:ty,)*) => {
        pub fn answer<W: Writer>(handles: &mut Handles, method: &str, params: Json, writer: W) -> Result<W::Written, Failure> {
            match method {
                $($name => writer.write(read::<$method>(params)?.run(handles)?),)*
                other => {
                    let message = unknown("method", other, [$($name),*]).into_message();
                    Err(Failure::new(FailureKind::BadRequest, message))
                }
            }
        }

        pub fn describe(schema: &mut SchemaBuilder) {
            $(schema.add::<$method>($name);)*
        }
    };
}

methods! {
    "about" => content::About,
    "files" => content::Files,
    "starter" => content::Starter,
    "check" => content::Check,
    "load" => content::Load,
    "summary" => content::Summary,
    "names" => names::Names,
    "name_of" => names::NameOf,
    "name_of_option" => names::NameOfOption,
    "duration" => names::Duration,
    "entries" => names::Entries,
    "scenarios" => trials::Scenarios,
    "test" => trials::Test,
    "simulate" => trials::Simulate,
    "start" => battles::Start,
    "play" => battles::Play,
    "copy" => battles::Duplicate,
    "save" => saves::Save,
    "restore" => saves::Restore,
    "replay" => saves::ReplayOf,
    "open_replay" => saves::OpenReplay,
    "reload" => saves::Reload,
    "release" => battles::Release,
    "view" => questions::View,
    "commands" => questions::Commands,
    "preview" => questions::PreviewCommand,
    "hint" => questions::HintCommand,
    "hint_answer" => questions::HintAnswer,
    "forecast" => questions::Forecast,
    "forecast_effect" => questions::ForecastEffect,
    "forecast_application" => questions::ForecastApplication,
    "party" => questions::PartyOf,
    "explain" => questions::Explain,
    "explain_stat" => questions::ExplainStat,
}
