//! Events as sentences.

use super::{Cause, EndReason, Event, Happening, Outcome, explain_steps};
use crate::{
    diagnostic::printable,
    ids::{EffectId, EncounterId, ItemId, SkillId, TemplateId},
    number::show,
    rules::{Rules, TimeSpan, title},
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
    /// The name shown for a unit or other holder, by the id that events use.
    pub fn holder_name(&self, id: &str) -> String {
        match id.split(':').collect::<Vec<_>>()[..] {
            ["team", team] => format!("Team {}", title(team)),
            ["position", team, rank] => format!("{} rank {rank}", title(team)),
            _ => {
                let (kind, ordinal) = id.split_once('#').unwrap_or((id, ""));
                let name = self.0.words.id::<TemplateId>(kind).map(|id| self.0.templates[id].name.clone());
                format!("{} {ordinal}", name.unwrap_or_else(|| title(kind))).trim_end().to_owned()
            }
        }
    }

    /// The name shown for a skill.
    pub fn skill_name(&self, id: &str) -> String {
        self.0.words.id::<SkillId>(id).map_or_else(|| title(id), |id| self.0.skills[id].name.clone())
    }

    /// The name shown for an effect.
    pub fn effect_name(&self, id: &str) -> String {
        self.0.words.id::<EffectId>(id).map_or_else(|| title(id), |id| self.0.effects[id].name.clone())
    }

    /// The name shown for a pool.
    pub fn pool_name(&self, id: &str) -> String {
        self.0.words.id(id).map_or_else(|| title(id), |id| self.0.pool(id).name.clone())
    }

    /// An option or an answer as a player reads it: the name of the unit, skill or item that it is the id of.
    pub fn option_name(&self, option: &serde_json::Value) -> String {
        let words = &self.0.words;
        match option {
            serde_json::Value::Bool(flag) => if *flag { "yes" } else { "no" }.to_owned(),
            serde_json::Value::String(id) if words.id::<TemplateId>(id.split('#').next().unwrap_or(id)).is_some() => {
                self.holder_name(id)
            }
            serde_json::Value::String(id) if words.id::<SkillId>(id).is_some() => self.skill_name(id),
            serde_json::Value::String(id) if words.id::<ItemId>(id).is_some() => self.item_name(id),
            other => super::show_json(other),
        }
    }

    /// As [`Rules::holder_name`], or the unit's own name if the event has one for it.
    pub fn name_in(&self, event: &Event, id: &str) -> String {
        event.names.get(id).cloned().unwrap_or_else(|| self.holder_name(id))
    }

    fn item_name(&self, id: &str) -> String {
        self.0.words.id::<ItemId>(id).map_or_else(|| title(id), |id| self.0.items[id].name.clone())
    }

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
        self.0.scheduler.moment(event.tick)
    }

    /// The [`Rules::moment`] to show above an event's line, if that would otherwise read as part of the last turn.
    /// `last_tick` is the tick of the last event that had a line, or 0.
    pub fn heading(&self, event: &Event, line: &Line, last_tick: f64) -> Option<String> {
        (event.tick != last_tick && !line.is_heading()).then(|| self.moment(event))
    }

    /// An event's sentence with the steps of its calculation below, if they were recorded.
    #[must_use]
    pub fn explain(&self, event: &Event) -> String {
        let changed = |source: &Option<String>, target: &str, pool: &str, from: f64, to: f64, verb: &str| {
            let owner = source.as_ref().map(|source| format!("{}'s ", self.name_in(event, source))).unwrap_or_default();
            let (target, amount) = (self.name_in(event, target), show((to - from).abs()));
            let lead =
                self.cause_name(&event.cause).map_or(target.clone(), |cause| format!("{owner}{cause} on {target}"));
            printable(&format!("{lead}: {amount} {} {verb} ({} -> {})", self.pool_name(pool), show(from), show(to)))
        };
        let heading = match &event.kind {
            Happening::Damage { source, target, pool, from, to, .. } => {
                changed(source, target, pool, *from, *to, "lost")
            }
            Happening::Healed { source, target, pool, from, to, .. } => {
                changed(source, target, pool, *from, *to, "regained")
            }
            Happening::PoolChanged { source, unit, pool, from, to, .. } => {
                changed(source, unit, pool, *from, *to, if to < from { "lost" } else { "gained" })
            }
            Happening::Missed { source, target, skill } => {
                let (source, target) = (self.name_in(event, source), self.name_in(event, target));
                printable(&format!("{source}'s {} misses {target}", self.skill_name(skill)))
            }
            other => self.narrate(event).map_or_else(|| serde_json::json!(other).to_string(), |line| line.text),
        };
        format!("{heading}\n{}", explain_steps(&event.why))
    }

    fn sentence(&self, event: &Event) -> Option<(Tone, String)> {
        use Happening::*;
        let name = |id: &String| self.name_in(event, id);
        let is_hidden = |id: &String| self.0.words.id::<EffectId>(id).is_some_and(|id| self.0.effects[id].hidden);
        let by_hidden = matches!(&event.cause, Cause::Effect(id) if is_hidden(id));
        let cause = self.cause_name(&event.cause).filter(|_| !by_hidden);
        let aim = |unit: &String, targets: &[String], option: &Option<serde_json::Value>| {
            let option = option.as_ref().map(|option| format!(" ({})", self.option_name(option))).unwrap_or_default();
            match targets {
                [] => option,
                [only] if only == unit => option,
                _ => format!("{option} on {}", targets.iter().map(name).collect::<Vec<_>>().join(", ")),
            }
        };
        let actor = cause.clone().unwrap_or_else(|| "Something".to_owned());
        // A skill's doings stand under the line that names it; an effect's need their own credit.
        let credit = |word: &str| match (&event.cause, &cause) {
            (Cause::Effect(_) | Cause::Item(_), Some(cause)) => format!(" {word} {cause}"),
            _ => String::new(),
        };
        let change = |from: &f64, to: &f64| format!("({} -> {})", show(*from), show(*to));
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
            Joined { unit, team, hp, summoner: None, reserve: true, .. } => {
                (Tone::Quiet, format!("{} ({hp} HP) waits in reserve for {}", name(unit), title(team)))
            }
            Joined { unit, team, hp, summoner: None, .. } => {
                (Tone::Quiet, format!("{} ({hp} HP) fights for {}", name(unit), title(team)))
            }
            Joined { unit, summoner: Some(by), .. } => (Tone::Help, format!("{} summons {}", name(by), name(unit))),
            BattleBegan { encounter } => {
                let known = self.0.words.id::<EncounterId>(encounter).map(|id| self.0.encounters[id].name.clone());
                (Tone::Banner, format!("{} begins", known.unwrap_or_else(|| title(encounter))))
            }
            RoundBegan { round } => (Tone::Banner, format!("Round {round}")),
            RoundEnded { .. } | TurnEnded { .. } | EffectRemoved { reason: EndReason::BattleEnded, .. } => return None,
            // What an instant effect does is credited to it, which says enough.
            EffectAdded { effect, .. } | EffectRemoved { effect, .. }
                if self.0.words.id::<EffectId>(effect).is_some_and(|id| self.0.effects[id].instant) =>
            {
                return None;
            }
            TurnBegan { unit, extra, .. } => {
                let when = match self.0.scheduler.has_counters() {
                    false => String::new(),
                    true => format!(", {}", self.moment(event).to_lowercase()),
                };
                (
                    Tone::Heading,
                    format!("Turn {}{when}: {}{}", event.turn, name(unit), if *extra { " (extra turn)" } else { "" }),
                )
            }
            TurnDenied { unit } => (Tone::Quiet, format!("{actor} denies {} a turn", name(unit))),
            TurnSkipped { unit } => (Tone::Quiet, format!("{} loses the turn{}", name(unit), credit("to"))),
            Waited { unit } => (Tone::Quiet, format!("{} waits", name(unit))),
            Action { unit, skill, targets, option, .. } => (
                Tone::Plain,
                format!(
                    "{} uses {}{}{}",
                    name(unit),
                    self.skill_name(skill),
                    aim(unit, targets, option),
                    credit("through")
                ),
            ),
            ChargeBegan { unit, skill, targets, option } => (
                Tone::Plain,
                format!("{} begins to charge {}{}", name(unit), self.skill_name(skill), aim(unit, targets, option)),
            ),
            Interrupted { unit, skill } => {
                (Tone::Effect, format!("{}'s {} is interrupted", name(unit), self.skill_name(skill)))
            }
            Answered { unit, name: question, answer } => (
                Tone::Quiet,
                format!("{} chooses for {}: {}", name(unit), question.replace('_', " "), self.option_name(answer)),
            ),
            Withdrew { unit } => (Tone::Plain, format!("{} goes into reserve", name(unit))),
            Deployed { unit, .. } => (Tone::Plain, format!("{} enters the battle", name(unit))),
            BaseChanged { unit, stat, from, to } => (
                if to > from { Tone::Help } else { Tone::Harm },
                format!("{}'s {} goes from {} to {}", name(unit), stat.replace('_', " "), show(*from), show(*to)),
            ),
            ActionFailed { unit, skill, reason, .. } => {
                (Tone::Quiet, format!("{}'s {} fails: {reason}", name(unit), self.skill_name(skill)))
            }

            Redirected { from, to, .. } => {
                (Tone::Effect, format!("{actor} turns the hit from {} to {}", name(from), name(to)))
            }
            Missed { target, .. } => (Tone::Quiet, format!("It misses {}", name(target))),
            Absorbed { target, amount, to: None } => {
                (Tone::Effect, format!("{actor} absorbs {amount} for {}", name(target)))
            }
            Absorbed { target, amount, to: Some(to) } => {
                (Tone::Effect, format!("{actor} moves {amount} damage from {} to {}", name(target), name(to)))
            }
            Damage { target, pool, amount, from, to, element, resistance, critical, .. } => {
                let element = element.as_deref().filter(|&id| self.0.words.id(id) != self.0.default_element);
                let kind =
                    element.into_iter().chain((pool != "hp").then_some(pool.as_str())).map(|word| format!("{word} "));
                let affinity = match *resistance {
                    0.0 => ", immune",
                    rate if rate > 1.0 => ", a weakness",
                    rate if rate < 1.0 => ", resisted",
                    _ => "",
                };
                let notes = format!("{}{affinity}", if *critical { ", critical" } else { "" });
                let what = format!("{} {}damage{}", show(*amount), kind.collect::<String>(), credit("from"));
                (Tone::Harm, format!("{} takes {what}{notes} {}", name(target), change(from, to)))
            }
            Healed { target, pool, amount, from, to, .. } => (
                Tone::Help,
                format!(
                    "{} regains {} {}{} {}",
                    name(target),
                    show(*amount),
                    self.pool_name(pool),
                    credit("from"),
                    change(from, to)
                ),
            ),
            PoolChanged { source, unit, pool, amount, from, to } => {
                let own_skill = source.as_ref() == Some(unit) && matches!(event.cause, Cause::Skill(_));
                let loses = if own_skill { "spends" } else { "loses" };
                let (tone, verb, word) =
                    if *amount < 0.0 { (Tone::Harm, loses, "to") } else { (Tone::Help, "gains", "from") };
                let text = format!(
                    "{} {verb} {} {}{} {}",
                    name(unit),
                    show(amount.abs()),
                    self.pool_name(pool),
                    credit(word),
                    change(from, to)
                );
                (if pool == "hp" { tone } else { Tone::Quiet }, text)
            }
            EffectAdded { holder, effect, stacks, time_left, .. } if holder == "field" => {
                (Tone::Effect, format!("{} covers the field{}", self.effect_name(effect), strength(*stacks, time_left)))
            }
            EffectAdded { holder, effect, stacks, time_left, .. } => (
                Tone::Effect,
                format!(
                    "{} gains {}{}{}",
                    name(holder),
                    self.effect_name(effect),
                    strength(*stacks, time_left),
                    credit("from")
                ),
            ),
            EffectReapplied { holder, effect, stacks, time_left, .. } => (
                Tone::Effect,
                format!("{}'s {} is renewed{}", name(holder), self.effect_name(effect), strength(*stacks, time_left)),
            ),
            EffectResisted { holder, effect, immune } => (
                Tone::Quiet,
                format!(
                    "{} {} {}",
                    name(holder),
                    if *immune { "is immune to" } else { "resists" },
                    self.effect_name(effect)
                ),
            ),
            EffectRemoved { holder, effect, reason } => {
                let how = match reason {
                    EndReason::Expired => "wears off".to_owned(),
                    EndReason::Replaced => "is replaced".to_owned(),
                    EndReason::Removed if event.cause != Cause::Effect(effect.clone()) => {
                        format!("is removed{}", credit("by"))
                    }
                    _ => "ends".to_owned(),
                };
                (Tone::Quiet, format!("{}'s {} {how}", name(holder), self.effect_name(effect)))
            }
            EffectTransferred { effect, from, to } => {
                (Tone::Effect, format!("{} moves from {} to {}", self.effect_name(effect), name(from), name(to)))
            }
            EffectSuspended { holder, effect, muted, frozen } => {
                let how =
                    [["resumes", "is frozen"], ["is muted", "is suspended"]][usize::from(*muted)][usize::from(*frozen)];
                (Tone::Quiet, format!("{}'s {} {how}", name(holder), self.effect_name(effect)))
            }
            StateChanged { holder, effect, from, to } => {
                let from = from.as_ref().map(|from| format!("{from} -> ")).unwrap_or_default();
                (Tone::Effect, format!("{}'s {}: {from}{to}", name(holder), self.effect_name(effect)))
            }
            Equipped { unit, item } => (Tone::Plain, format!("{} equips {}", name(unit), self.item_name(item))),
            Unequipped { unit, item } => (Tone::Plain, format!("{} takes off {}", name(unit), self.item_name(item))),
            KnockedOut { unit, .. } => (Tone::Harm, format!("{} is knocked out", name(unit))),
            Revived { unit, hp } => (Tone::Help, format!("{} is revived with {hp} HP{}", name(unit), credit("by"))),
            Left { unit } => (Tone::Plain, format!("{} leaves the battle", name(unit))),
            Moved { unit, from, to } => (Tone::Plain, format!("{} moves from rank {from} to {to}", name(unit))),
            Cancelled { what, unit, id: Some(id) }
                if what == "application" && event.cause == Cause::Effect(id.clone()) =>
            {
                let whose = unit.as_ref().map(|unit| format!(" on {}", name(unit))).unwrap_or_default();
                (Tone::Quiet, format!("{actor} is already in place{whose}"))
            }
            Cancelled { what, unit, id } => {
                let subject = match (what.as_str(), id) {
                    ("application", Some(id)) => self.effect_name(id),
                    ("removal", Some(id)) => format!("the removal of {}", self.effect_name(id)),
                    ("action", Some(id)) => self.skill_name(id),
                    ("change", Some(id)) => format!("the change to {}", self.pool_name(id)),
                    _ => format!("the {what}"),
                };
                let whose = unit.as_ref().map(|unit| format!(" for {}", name(unit))).unwrap_or_default();
                (Tone::Effect, format!("{actor} cancels {subject}{whose}"))
            }
            Rolled { name, result } if let Some(success) = result.as_bool() => {
                (Tone::Quiet, format!("{actor}'s {name} roll {}", if success { "succeeds" } else { "fails" }))
            }
            Rolled { name, result } => (Tone::Quiet, format!("{actor} rolls {name}: {result}")),
            Cue { name: cue, holder, data } => {
                let on = holder.as_ref().map(|holder| format!(" on {}", name(holder))).unwrap_or_default();
                (
                    Tone::Quiet,
                    format!("[{cue}{on}{}]", if data.is_null() { String::new() } else { format!(": {data}") }),
                )
            }
            Fault { message, file, line, .. } => (Tone::Fault, format!("Script fault at {file}:{line}: {message}")),
            BattleEnded { outcome, ending } => {
                let result = match outcome {
                    Outcome::Victory(team) if let Some(ending) = ending => {
                        format!("{}: victory for {}", title(ending), title(team))
                    }
                    _ if let Some(ending) = ending => title(ending),
                    Outcome::Victory(team) => format!("Victory for {}", title(team)),
                    Outcome::Draw => "No winner".to_owned(),
                    Outcome::Stalemate => "Stalemate".to_owned(),
                };
                (Tone::Banner, format!("{result} after {} turn{}", event.turn, if event.turn == 1 { "" } else { "s" }))
            }
        })
    }
}

fn strength(stacks: u32, time_left: &Option<TimeSpan>) -> String {
    let stacks = if stacks > 1 { format!(" x{stacks}") } else { String::new() };
    time_left.map_or(stacks.clone(), |time| format!("{stacks} for {time}"))
}
