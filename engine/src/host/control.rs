//! What a host can do to a battle besides giving commands.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Battle;
use crate::{
    battle::{Attempt, Origin, Runner},
    error::Error,
    ids::{EffectId, Holder},
    number,
    rules::{Apply, Kind, Lasts, Selector, TimeSpan, unknown},
    value::Refusal,
};

/// The fastest that time can be made to run.
const MAX_TIME_SCALE: f64 = 1_000.0;

/// An effect for the host to apply.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct Application {
    /// The effect's id.
    pub effect: String,
    /// A unit's id, `field`, `team:ID` or `position:TEAM:RANK`.
    pub holder: String,
    /// The unit that gets the credit.
    #[serde(default)]
    pub source: Option<String>,
    /// Default: as the script declares.
    #[serde(default)]
    pub duration: Option<TimeSpan>,
    /// Overrides for the script's params.
    #[serde(default)]
    pub params: IndexMap<String, serde_json::Value>,
    /// Default: 1.
    #[serde(default)]
    pub stacks: Option<u32>,
}

impl Application {
    /// `effect` on `holder`, as its script declares it.
    pub fn new(effect: impl Into<String>, holder: impl Into<String>) -> Self {
        Self { effect: effect.into(), holder: holder.into(), ..Default::default() }
    }
}

/// Which effects to remove.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Removal {
    /// Those with this id.
    Effect(String),
    /// Those with this tag.
    Tag(String),
    /// Every one.
    All,
}

impl Runner<'_> {
    /// Does something on the host's word, and lets its consequences run.
    pub(crate) fn for_host<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        self.begin_chain();
        self.state.idle_since = self.state.time;
        let result = self.because(Origin::Host, job);
        self.conclude();
        result
    }

    pub(crate) fn set_active(&mut self, unit: crate::ids::UnitId, active: bool) {
        self.state.watch(Holder::Unit(unit));
        self.state.unit_mut(unit).inactive = !active;
        // A turn that is already open still needs its command.
        if !active
            && self.state.units[unit].awaits_host()
            && self.state.course.turn.is_none_or(|turn| turn.unit != unit)
        {
            self.state.orders_mut(unit).control = None;
        }

        self.resuspend(Holder::Unit(unit));
    }

    pub(crate) fn set_time_scale(&mut self, scale: f64) -> Result<(), Refusal> {
        if !(0.0..=MAX_TIME_SCALE).contains(&scale) {
            return Err(format!("a time scale is from 0 to {MAX_TIME_SCALE}").into());
        }
        self.state.real_time.scale = number::round(scale * 1e6) as u64;
        Ok(())
    }

    pub(super) fn resolve_application(&self, application: &Application) -> Result<(Apply, Attempt), Refusal> {
        let (rules, words) = (self.rules, &self.rules.words);
        let effect: EffectId = words.require(&application.effect)?;
        rules.admit(effect, application.duration.map(|span| span.clock))?;
        let mut params = Vec::new();
        for (name, value) in &application.params {
            rules.effects[effect].params.set(words, &mut params, name, words.literal(value))?;
        }
        let (lasts, params) =
            (application.duration.map_or(Lasts::AsDeclared, Lasts::For), (!params.is_empty()).then(|| params.into()));
        let source = application.source.as_ref().map(|source| self.state.find_unit(rules, source)).transpose()?;
        let attempt = Attempt::on(self.state.find_holder(rules, &application.holder)?, source);
        Ok((Apply { effect, lasts, params, stacks: application.stacks.unwrap_or(1) }, attempt))
    }
}

impl Battle {
    /// Applies an effect, through immunity and wards. Returns the instance's number if it landed.
    pub fn apply(&mut self, application: &Application) -> Result<Option<u32>, Error> {
        self.require_no_question()?;
        self.play(|runner| {
            let (apply, attempt) = runner.resolve_application(application)?;
            Ok(runner.for_host(|runner| runner.apply(&apply, &attempt)).map(|instance| instance.serial))
        })
    }

    /// Cures effects on a holder. Returns how many instances ended.
    pub fn remove(&mut self, holder: &str, which: &Removal) -> Result<u32, Error> {
        self.require_no_question()?;
        let words = &self.rules.0.words;
        let holder = self.state.find_holder(&self.rules.0, holder)?;
        let selector = match which {
            Removal::Effect(effect) => Selector::Effect(words.require(effect)?),
            Removal::Tag(tag) => {
                let known = words.index(Kind::Tag, tag).and(words.find(tag));
                Selector::Tag(known.ok_or_else(|| unknown("tag", tag, words.all(Kind::Tag)))?)
            }
            Removal::All => Selector::All,
        };
        Ok(self.play(|runner| runner.for_host(|runner| runner.cure_all(holder, selector, None))))
    }

    /// Holds a value for a unit's scripts to read with `unit.input`, until it is set again.
    pub fn set_input(&mut self, unit: &str, input: &str, value: impl Into<serde_json::Value>) -> Result<(), Error> {
        self.require_no_question()?;
        let (unit, (input, value)) =
            (self.state.find_unit(&self.rules.0, unit)?, self.rules.0.input(input, &value.into())?);
        self.play(|runner| runner.for_host(|runner| runner.set_input(unit, input, value)));
        Ok(())
    }

    /// An inactive unit takes no turns, and its gauge and its effects' timers stand still.
    pub fn set_active(&mut self, unit: &str, active: bool) -> Result<(), Error> {
        self.require_no_question()?;
        let unit = self.state.find_unit(&self.rules.0, unit)?;
        self.play(|runner| runner.for_host(|runner| runner.set_active(unit, active)));
        Ok(())
    }

    /// How fast [`Battle::advance_by`] moves gauges and effects, from 0 to 1000.
    pub fn set_time_scale(&mut self, scale: f64) -> Result<(), Error> {
        Ok(self.play(|runner| runner.set_time_scale(scale))?)
    }

    /// Stops or restarts the gauge's clock, keeping the time scale.
    pub fn set_paused(&mut self, paused: bool) {
        self.state.real_time.paused = paused;
    }
}
