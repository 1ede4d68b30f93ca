//! Events as sentences.

use super::{
    Cause, EndReason, Event, Happening, Outcome, explain_steps,
    wording::{Say, say},
};
use crate::{
    diagnostic::printable,
    ids::{EffectId, PoolId},
    number::show,
    rules::{Clock, Rules, SchedulerKind, TimeSpan},
};

/// What kind of news a line is, for choosing its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tone {
    /// The start or end of a battle or round.
    Banner,
    /// The start of a turn.
    Heading,
    /// An action.
    Plain,
    /// A loss.
    Harm,
    /// A gain.
    Help,
    /// An effect came, changed or went.
    Effect,
    /// Something did not happen, or hardly matters.
    Quiet,
    /// A script failed.
    Fault,
}

/// One event in words. The text holds no control characters.
#[derive(Clone, Debug, PartialEq, serde::Serialize, schemars::JsonSchema)]
pub struct Line {
    /// The sentence.
    pub text: String,
    /// What kind of news it is.
    pub tone: Tone,
}

impl Line {
    /// Whether other lines are indented under this one.
    pub fn is_heading(&self) -> bool {
        matches!(self.tone, Tone::Banner | Tone::Heading)
    }
}

impl Rules {
    fn cause_name(&self, cause: &Cause) -> Option<String> {
        match cause {
            Cause::Rules | Cause::Host => None,
            Cause::Skill(id) => Some(self.skill_name(id)),
            Cause::Effect(id) => Some(self.effect_name(id)),
            Cause::Item(id) => Some(self.item_name(id)),
        }
    }

    /// An event as a sentence; `None` for book-keeping that a reader would skip.
    #[must_use]
    pub fn narrate(&self, event: &Event) -> Option<Line> {
        let (tone, text) = self.sentence(event)?;
        Some(Line { text: printable(&text), tone })
    }

    /// A heading for an event that falls between turns: "Tick 26", "4.00 s" or "End of round 2".
    pub fn moment(&self, event: &Event) -> String {
        let say = match self.scheduler() {
            SchedulerKind::Ctr => Say::AtTick,
            SchedulerKind::Gauge => Say::AtSecond,
            SchedulerKind::Rounds => Say::AtRoundEnd,
        };
        say!(self, say, time = self.time_of(event))
    }

    fn time_of(&self, event: &Event) -> String {
        if self.0.scheduler.is_real_time() { format!("{:.2}", event.tick) } else { show(event.tick) }
    }

    /// The [`Rules::moment`] to show above an event's line, if that would otherwise read as part of the last turn.
    /// `last_tick` is the tick of the last event that had a line, or 0.
    pub fn heading(&self, event: &Event, line: &Line, last_tick: f64) -> Option<String> {
        (event.tick != last_tick && !line.is_heading()).then(|| self.moment(event))
    }

    /// How a sequence came out: cleared, or ended at one of its battles.
    pub(crate) fn sequence_result(&self, sequence: String, ended_at: Option<(u32, u32)>) -> String {
        printable(&match ended_at {
            None => say!(self, Say::Cleared, sequence),
            Some((battle, battles)) => {
                say!(self, Say::NotCleared, sequence, battle = battle.to_string(), battles = battles.to_string())
            }
        })
    }

    /// An event's sentence with the steps of its calculation below, if they were recorded.
    #[must_use]
    pub fn explain(&self, event: &Event) -> String {
        let changed = |source: &Option<String>, target: &str, pool: &str, from: f64, to: f64, say| {
            let (source, target) = (source.as_ref().map(|id| self.name_in(event, id)), self.name_in(event, target));
            let lead = match self.cause_name(&event.cause) {
                None => target,
                cause if source.is_some() => say!(self, Say::ExplainOwnedLead, source, cause, target),
                cause => say!(self, Say::ExplainLead, cause, target),
            };
            let (amount, pool) = (show((to - from).abs()), self.pool_name(pool));
            printable(&say!(self, say, lead, amount, pool, from = show(from), to = show(to)))
        };
        let heading = match &event.kind {
            Happening::Damage { source, target, pool, from, to, .. } => {
                changed(source, target, pool, *from, *to, Say::ExplainLost)
            }
            Happening::Healed { source, target, pool, from, to, .. } => {
                changed(source, target, pool, *from, *to, Say::ExplainRegained)
            }
            Happening::PoolChanged { source, unit, pool, from, to, .. } => {
                changed(source, unit, pool, *from, *to, if to < from { Say::ExplainLost } else { Say::ExplainGained })
            }
            Happening::Missed { source, target, skill } => {
                let (source, target) = (self.name_in(event, source), self.name_in(event, target));
                printable(&say!(self, Say::ExplainMissed, source, target, skill = self.skill_name(skill)))
            }
            other => self.narrate(event).map_or_else(|| serde_json::json!(other).to_string(), |line| line.text),
        };
        format!("{heading}\n{}", explain_steps(&event.why))
    }

    fn sentence(&self, event: &Event) -> Option<(Tone, String)> {
        use Happening::*;
        macro_rules! tell {
            ($tone:ident, $($rest:tt)*) => { (Tone::$tone, say!(self, $($rest)*)) };
        }
        let name = |id: &String| self.name_in(event, id);
        let is_hidden = |id: &String| self.0.words.id::<EffectId>(id).is_some_and(|id| self.0.effects[id].hidden);
        let by_hidden = matches!(&event.cause, Cause::Effect(id) if is_hidden(id));
        let named_cause = self.cause_name(&event.cause).filter(|_| !by_hidden);
        let cause = named_cause.clone().unwrap_or_else(|| say!(self, Say::Something));
        // A skill's doings stand under the line that names it; an effect's need their own credit.
        let credit = |say| match (&event.cause, &named_cause) {
            (Cause::Effect(_) | Cause::Item(_), Some(_)) => Some(say!(self, say, cause)),
            _ => None,
        };
        let aimed = |say, unit: &String, skill: &str, targets: &[String], option: &Option<serde_json::Value>| {
            let option = option.as_ref().map(|option| say!(self, Say::ActionOption, option = self.option_name(option)));
            let listed = targets.iter().map(name).reduce(|first, next| say!(self, Say::List, first, next));
            let others = listed.filter(|_| targets != std::slice::from_ref(unit));
            let targets = others.map(|targets| say!(self, Say::ActionTargets, targets));
            let credit = credit(Say::CreditThrough);
            tell!(Plain, say, unit = name(unit), skill = self.skill_name(skill), option, targets, credit)
        };
        let held = |say, holder: &String, effect: &str, stacks: u32, time_left: &Option<TimeSpan>| {
            let stacks = (stacks > 1).then(|| say!(self, Say::Stacks, stacks = stacks.to_string()));
            let duration = time_left.map(|time| say!(self, Say::Duration, time = self.duration(time)));
            let (holder, effect, credit) = (name(holder), self.effect_name(effect), credit(Say::CreditFrom));
            tell!(Effect, say, holder, effect, stacks, duration, credit)
        };
        let on = |holder: &Option<String>| holder.as_ref().map(|holder| say!(self, Say::On, holder = name(holder)));
        Some(match &event.kind {
            EffectAdded { effect, .. }
            | EffectReapplied { effect, .. }
            | EffectResisted { effect, .. }
            | EffectRemoved { effect, .. }
            | EffectTransferred { effect, .. }
            | EffectSuspended { effect, .. }
            | StateChanged { effect, .. }
                if is_hidden(effect) =>
            {
                return None;
            }
            Rolled { .. } | Cue { .. } if by_hidden => return None,
            Joined { unit, team, hp, summoner: None, reserve, .. } => {
                let say = if *reserve { Say::JoinedReserve } else { Say::Joined };
                tell!(Quiet, say, unit = name(unit), hp = hp.to_string(), team = self.team_name(team))
            }
            Joined { unit, summoner: Some(by), .. } => {
                tell!(Help, Say::Summoned, summoner = name(by), unit = name(unit))
            }
            BattleBegan { encounter } => tell!(Banner, Say::BattleBegan, encounter = self.encounter_name(encounter)),
            RoundBegan { round } => tell!(Banner, Say::RoundBegan, round = round.to_string()),
            RoundEnded { .. } | TurnEnded { .. } | EffectRemoved { reason: EndReason::BattleEnded, .. } => return None,
            // What an instant effect does is credited to it, which says enough.
            EffectAdded { effect, .. } | EffectRemoved { effect, .. }
                if self.0.words.id::<EffectId>(effect).is_some_and(|id| self.0.effects[id].instant) =>
            {
                return None;
            }
            TurnBegan { unit, extra, .. } => {
                let say = match self.scheduler() {
                    SchedulerKind::Ctr => Say::TurnBeganAtTick,
                    SchedulerKind::Gauge => Say::TurnBeganAtSecond,
                    SchedulerKind::Rounds => Say::TurnBegan,
                };
                let extra = extra.then(|| say!(self, Say::ExtraTurn));
                tell!(Heading, say, turn = event.turn.to_string(), time = self.time_of(event), unit = name(unit), extra)
            }
            TurnDenied { unit } => tell!(Quiet, Say::TurnDenied, cause, unit = name(unit)),
            TurnSkipped { unit } => tell!(Quiet, Say::TurnSkipped, unit = name(unit), credit = credit(Say::CreditTo)),
            Waited { unit } => tell!(Quiet, Say::Waited, unit = name(unit)),
            Action { unit, skill, targets, option, .. } => aimed(Say::Action, unit, skill, targets, option),
            ChargeBegan { unit, skill, targets, option } => aimed(Say::ChargeBegan, unit, skill, targets, option),
            Interrupted { unit, skill } => {
                tell!(Effect, Say::Interrupted, unit = name(unit), skill = self.skill_name(skill))
            }
            Answered { unit, name: question, answer } => {
                let question = self.phrase(&question.replace('_', " "));
                tell!(Quiet, Say::Answered, unit = name(unit), question, answer = self.option_name(answer))
            }
            Withdrew { unit } => tell!(Plain, Say::Withdrew, unit = name(unit)),
            Deployed { unit, .. } => tell!(Plain, Say::Deployed, unit = name(unit)),
            BaseChanged { unit, stat, from, to } => {
                let (tone, stat) = (if to > from { Tone::Help } else { Tone::Harm }, self.stat_name(stat));
                (tone, say!(self, Say::BaseChanged, unit = name(unit), stat, from = show(*from), to = show(*to)))
            }
            ActionFailed { unit, skill, reason, bar } => {
                let reason = match bar {
                    Some(bar) => self.bar_reason_naming(bar, |id| self.name_in(event, id)),
                    None => reason.clone(),
                };
                tell!(Quiet, Say::ActionFailed, unit = name(unit), skill = self.skill_name(skill), reason)
            }
            Redirected { from, to, .. } => tell!(Effect, Say::Redirected, cause, from = name(from), to = name(to)),
            Missed { target, .. } => tell!(Quiet, Say::Missed, target = name(target)),
            Absorbed { target, amount, to } => {
                let say = if to.is_some() { Say::AbsorbedTo } else { Say::Absorbed };
                tell!(
                    Effect,
                    say,
                    cause,
                    amount = amount.to_string(),
                    target = name(target),
                    to = to.as_ref().map(name)
                )
            }
            Damage { target, pool, amount, from, to, element, resistance, critical, .. } => {
                let element = element.as_deref().filter(|&id| self.0.words.id(id) != self.0.default_element);
                let element = element.map(|id| self.element_name(id));
                let pool = (pool != "hp").then(|| self.0.language.name("pools", pool).unwrap_or_else(|| pool.clone()));
                let affinity = match *resistance {
                    0.0 => Some(say!(self, Say::Immune)),
                    rate if rate > 1.0 => Some(say!(self, Say::Weakness)),
                    rate if rate < 1.0 => Some(say!(self, Say::Resisted)),
                    _ => None,
                };
                let (critical, credit) = (critical.then(|| say!(self, Say::Critical)), credit(Say::CreditFrom));
                let (target, [amount, from, to]) = (name(target), [*amount, *from, *to].map(show));
                tell!(Harm, Say::Damage, target, amount, element, pool, credit, critical, affinity, from, to)
            }
            Healed { target, pool, amount, from, to, .. } => {
                let (credit, [amount, from, to]) = (credit(Say::CreditFrom), [*amount, *from, *to].map(show));
                tell!(Help, Say::Healed, target = name(target), amount, pool = self.pool_name(pool), credit, from, to)
            }
            PoolChanged { source, unit, pool, amount, from, to } => {
                let own_skill = source.as_ref() == Some(unit) && matches!(event.cause, Cause::Skill(_));
                let is_shared = self.0.words.id::<PoolId>(pool).is_some_and(PoolId::is_teams);
                let (tone, say, credit) = match *amount < 0.0 {
                    true if own_skill => (Tone::Harm, Say::Spent, None),
                    true if is_shared => (Tone::Harm, Say::TeamLost, credit(Say::CreditTo)),
                    false if is_shared => (Tone::Help, Say::TeamGained, credit(Say::CreditFrom)),
                    true => (Tone::Harm, Say::Lost, credit(Say::CreditTo)),
                    false => (Tone::Help, Say::Gained, credit(Say::CreditFrom)),
                };
                let [amount, from, to] = [amount.abs(), *from, *to].map(show);
                let text = say!(self, say, unit = name(unit), amount, pool = self.pool_name(pool), credit, from, to);
                (if pool == "hp" { tone } else { Tone::Quiet }, text)
            }
            EffectAdded { holder, effect, stacks, time_left, .. } => {
                let say = if holder == "field" { Say::FieldCovered } else { Say::EffectAdded };
                held(say, holder, effect, *stacks, time_left)
            }
            EffectReapplied { holder, effect, stacks, time_left, .. } => {
                held(Say::EffectReapplied, holder, effect, *stacks, time_left)
            }
            EffectResisted { holder, effect, immune } => {
                let say = if *immune { Say::EffectImmune } else { Say::EffectResisted };
                tell!(Quiet, say, holder = name(holder), effect = self.effect_name(effect))
            }
            EffectRemoved { holder, effect, reason } => {
                let say = match reason {
                    EndReason::Expired => Say::EffectExpired,
                    EndReason::Replaced => Say::EffectReplaced,
                    EndReason::Removed if event.cause != Cause::Effect(effect.clone()) => Say::EffectRemoved,
                    _ => Say::EffectEnded,
                };
                tell!(
                    Quiet,
                    say,
                    holder = name(holder),
                    effect = self.effect_name(effect),
                    credit = credit(Say::CreditBy)
                )
            }
            EffectTransferred { effect, from, to } => {
                tell!(
                    Effect,
                    Say::EffectTransferred,
                    effect = self.effect_name(effect),
                    from = name(from),
                    to = name(to)
                )
            }
            EffectSuspended { holder, effect, muted, frozen } => {
                let says = [[Say::EffectResumed, Say::EffectFrozen], [Say::EffectMuted, Say::EffectSuspended]];
                let say = says[usize::from(*muted)][usize::from(*frozen)];
                tell!(Quiet, say, holder = name(holder), effect = self.effect_name(effect))
            }
            StateChanged { holder, effect, from, to } => {
                let say = if from.is_some() { Say::StateChanged } else { Say::StateEntered };
                let (from, to) = (from.as_ref().map(|from| self.phrase(from)), self.phrase(to));
                tell!(Effect, say, holder = name(holder), effect = self.effect_name(effect), from, to)
            }
            Equipped { unit, item } => tell!(Plain, Say::Equipped, unit = name(unit), item = self.item_name(item)),
            Unequipped { unit, item } => tell!(Plain, Say::Unequipped, unit = name(unit), item = self.item_name(item)),
            KnockedOut { unit, .. } => tell!(Harm, Say::KnockedOut, unit = name(unit)),
            Revived { unit, hp } => {
                tell!(Help, Say::Revived, unit = name(unit), hp = hp.to_string(), credit = credit(Say::CreditBy))
            }
            Left { unit } => tell!(Plain, Say::Left, unit = name(unit)),
            Moved { unit, from, to } => {
                tell!(Plain, Say::Moved, unit = name(unit), from = from.to_string(), to = to.to_string())
            }
            Cancelled { what, unit, id: Some(id) }
                if what == "application" && event.cause == Cause::Effect(id.clone()) =>
            {
                tell!(Quiet, Say::InPlace, cause, on = on(unit))
            }
            Cancelled { what, unit, id } => {
                let whose = unit.as_ref().map(|unit| say!(self, Say::CancelledFor, unit = name(unit)));
                tell!(Effect, Say::Cancelled, cause, what = self.cancelled(what, id.as_deref()), whose)
            }
            Rolled { name, result } => {
                let say =
                    result.as_bool().map_or(Say::Rolled, |won| if won { Say::RollSucceeded } else { Say::RollFailed });
                tell!(Quiet, say, cause, roll = self.phrase(name), result = self.option_name(result))
            }
            Cue { name, holder, data } => {
                let say = if data.is_null() { Say::Cue } else { Say::CueWithData };
                tell!(Quiet, say, cue = self.phrase(name), on = on(holder), data = data.to_string())
            }
            Fault { message, file, line, .. } => {
                tell!(Fault, Say::Fault, file = *file, line = line.to_string(), message = *message)
            }
            BattleEnded { outcome, ending } => {
                let result = match (outcome, ending.as_ref().map(|ending| self.outcome_name(ending))) {
                    (Outcome::Victory(team), outcome) => {
                        let say = if outcome.is_some() { Say::NamedVictory } else { Say::Victory };
                        say!(self, say, outcome, team = self.team_name(team))
                    }
                    (_, Some(outcome)) => outcome,
                    (Outcome::Draw, _) => say!(self, Say::Draw),
                    (Outcome::Stalemate, _) => say!(self, Say::Stalemate),
                };
                let turns = self.duration(TimeSpan { amount: event.turn.into(), clock: Clock::Turns });
                tell!(Banner, Say::BattleEnded, result, turns)
            }
        })
    }

    /// What was cancelled, from its kind of event and its skill, effect or pool.
    fn cancelled(&self, what: &str, id: Option<&str>) -> String {
        let say = match (what, id) {
            ("application", Some(id)) => return self.effect_name(id),
            ("action", Some(id)) => return self.skill_name(id),
            ("removal", Some(id)) => return say!(self, Say::TheRemoval, effect = self.effect_name(id)),
            ("change", Some(id)) => return say!(self, Say::TheChange, pool = self.pool_name(id)),
            ("turn", _) => Say::TheTurn,
            ("hit", _) => Say::TheHit,
            ("damage", _) => Say::TheDamage,
            ("healing", _) => Say::TheHealing,
            ("pulse", _) => Say::ThePulse,
            ("fall", _) => Say::TheFall,
            ("revival", _) => Say::TheRevival,
            ("shift", _) => Say::TheShift,
            _ => Say::TheOther,
        };
        say!(self, say, what = self.phrase(what))
    }
}
