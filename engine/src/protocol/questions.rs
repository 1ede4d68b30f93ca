//! Methods that ask about a battle and change nothing.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Failure, handles::Handles, methods::Method};
use crate::{
    Application, BattleView, Command, EffectForecast, Effort, Event, Hint, MenuEntry, Party, Preview, Reading,
};

const MAX_FORECAST_TURNS: usize = 10_000;

/// Declares a method whose params are a battle's handle and the given fields.
macro_rules! question {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $kind:ty,)* } -> $result:ty, |$battle:ident| $answer:expr) => {
        $(#[$doc])*
        #[derive(Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            /// The battle's handle.
            battle: String,
            $($(#[$field_doc])* $field: $kind,)*
        }

        impl Method for $name {
            type Result = $result;

            fn run(self, handles: &mut Handles) -> Result<$result, Failure> {
                let Self { battle, $($field,)* } = self;
                let $battle = handles.battle(&battle)?;
                Ok($answer)
            }
        }
    };
}

question! {
    /// Gives everything that a screen shows.
    View {} -> BattleView, |battle| battle.view()
}

question! {
    /// Lists a unit's skills, with their costs, their targets and why they are barred.
    Commands {
        /// The unit's id.
        unit: String,
    } -> Vec<MenuEntry>, |battle| battle.commands(&unit)?
}

question! {
    /// Says what a command would do.
    PreviewCommand {
        command: Command,
    } -> Preview, |battle| battle.preview(&command)?
}

question! {
    /// Lists the commands that the searching AI weighs for a pending unit. It would give the first.
    HintCommand {
        /// The unit's id.
        unit: String,
        /// Default: `normal`.
        effort: Option<Effort>,
    } -> Vec<Hint<Command>>, |battle| battle.hint(&unit, effort.unwrap_or_default())?
}

question! {
    /// Lists the answers that the searching AI weighs for the open question. It would give the first.
    HintAnswer {
        /// Default: `normal`.
        effort: Option<Effort>,
    } -> Vec<Hint<serde_json::Value>>, |battle| battle.hint_answer(effort.unwrap_or_default())?
}

question! {
    /// Says whose the next turns are.
    Forecast {
        /// How many, up to 10,000.
        turns: usize,
    } -> Vec<String>, |battle| match turns {
        0..=MAX_FORECAST_TURNS => battle.forecast(turns),
        _ => return Err(Failure::limit(format!("`turns` is at most {MAX_FORECAST_TURNS}"))),
    }
}

question! {
    /// Says what an effect has still to deal.
    ForecastEffect {
        /// The instance's number, from `view`.
        instance: u32,
    } -> EffectForecast, |battle| battle.forecast_effect(instance)?
}

question! {
    /// Says what an effect would deal over its life if it were applied now.
    ForecastApplication {
        application: Application,
    } -> EffectForecast, |battle| battle.forecast_application(&application)?
}

question! {
    /// Gives a team as it would go into its next battle, for `start`.
    PartyOf {
        /// The team's id.
        team: String,
    } -> Party, |battle| battle.party(&team)?
}

question! {
    /// Puts an event and the steps of its calculation into words.
    Explain {
        /// An event as `play` gave it. It has steps if the battle's `log` is `explained`.
        event: Event,
    } -> String, |battle| battle.rules().explain(&event)
}

question! {
    /// Gives a stat's current value, and how it arises.
    ExplainStat {
        /// The unit's id.
        unit: String,
        /// A stat's id, or an element's for the unit's resistance to it.
        stat: String,
    } -> Reading, |battle| battle.explain_stat(&unit, &stat)?
}
