//! The table of methods, which feeds both the dispatch and the schema.

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};

use super::{
    Failure, FailureKind, Request, battles, content, handles::Handles, questions, reply, saves, schema::SchemaBuilder,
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
        pub fn answer(handles: &mut Handles, request: &Request) -> String {
            let id = request.id.as_ref();
            match request.method.as_str() {
                $($name => reply(id, request.params::<$method>().and_then(|method| method.run(handles))),)*
                other => {
                    let message = unknown("method", other, [$($name),*]).into_message();
                    reply::<()>(id, Err(Failure::new(FailureKind::BadRequest, message)))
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
    "check" => content::Check,
    "load" => content::Load,
    "names" => content::Names,
    "entries" => content::Entries,
    "scenarios" => trials::Scenarios,
    "test" => trials::Test,
    "simulate" => trials::Simulate,
    "start" => battles::Start,
    "play" => battles::Play,
    "copy" => battles::Duplicate,
    "save" => saves::Save,
    "restore" => saves::Restore,
    "reload" => saves::Reload,
    "release" => battles::Release,
    "view" => questions::View,
    "commands" => questions::Commands,
    "preview" => questions::PreviewCommand,
    "forecast" => questions::Forecast,
    "forecast_effect" => questions::ForecastEffect,
    "forecast_application" => questions::ForecastApplication,
    "party" => questions::PartyOf,
    "explain" => questions::Explain,
    "explain_stat" => questions::ExplainStat,
}
