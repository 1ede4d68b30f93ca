//! Every sentence that the engine tells players, as a template that a translation can replace.

use crate::rules::RuleTables;

macro_rules! wording {
    ($($name:ident $key:literal $english:literal,)*) => {
        /// A sentence, or a part of one.
        #[derive(Clone, Copy)]
        pub enum Say { $($name,)* }

        impl Say {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn key(self) -> &'static str {
                match self { $(Self::$name => $key,)* }
            }

            pub fn english(self) -> &'static str {
                match self { $(Self::$name => $english,)* }
            }
        }
    };
}

// Packs depend on these keys and placeholders, so neither may be renamed.
wording! {
    Joined "log.joined" "{unit} ({hp} HP) fights for {team}",
    JoinedReserve "log.joined.reserve" "{unit} ({hp} HP) waits in reserve for {team}",
    Summoned "log.joined.summoned" "{summoner} summons {unit}",
    BattleBegan "log.battle_began" "{encounter} begins",
    RoundBegan "log.round_began" "Round {round}",
    TurnBegan "log.turn_began" "Turn {turn}: {unit} {extra}",
    TurnBeganAtTick "log.turn_began.tick" "Turn {turn}, tick {time}: {unit} {extra}",
    TurnBeganAtSecond "log.turn_began.second" "Turn {turn}, {time} s: {unit} {extra}",
    ExtraTurn "log.turn_began.extra" "(extra turn)",
    TurnDenied "log.turn_denied" "{cause} denies {unit} a turn",
    TurnSkipped "log.turn_skipped" "{unit} loses the turn {credit}",
    Waited "log.waited" "{unit} waits",
    Action "log.action" "{unit} uses {skill} {option} {targets} {credit}",
    ActionOption "log.action.option" "({option})",
    ActionTargets "log.action.targets" "on {targets}",
    ChargeBegan "log.charge_began" "{unit} begins to charge {skill} {option} {targets}",
    Interrupted "log.interrupted" "{unit}'s {skill} is interrupted",
    Answered "log.answered" "{unit} chooses for {question}: {answer}",
    Withdrew "log.withdrew" "{unit} goes into reserve",
    Deployed "log.deployed" "{unit} enters the battle",
    BaseChanged "log.base_changed" "{unit}'s {stat} goes from {from} to {to}",
    ActionFailed "log.action_failed" "{unit}'s {skill} fails: {reason}",
    Redirected "log.redirected" "{cause} turns the hit from {from} to {to}",
    Missed "log.missed" "It misses {target}",
    Absorbed "log.absorbed" "{cause} absorbs {amount} for {target}",
    AbsorbedTo "log.absorbed.moved" "{cause} moves {amount} damage from {target} to {to}",
    Damage "log.damage" "{target} takes {amount} {element} {pool} damage {credit}{critical}{affinity} ({from} -> {to})",
    Critical "log.damage.critical" ", critical",
    Immune "log.damage.immune" ", immune",
    Weakness "log.damage.weakness" ", a weakness",
    Resisted "log.damage.resisted" ", resisted",
    Healed "log.healed" "{target} regains {amount} {pool} {credit} ({from} -> {to})",
    Spent "log.pool_changed.spent" "{unit} spends {amount} {pool} ({from} -> {to})",
    Lost "log.pool_changed.lost" "{unit} loses {amount} {pool} {credit} ({from} -> {to})",
    Gained "log.pool_changed.gained" "{unit} gains {amount} {pool} {credit} ({from} -> {to})",
    TeamLost "log.pool_changed.team_lost" "{unit}'s team loses {amount} {pool} {credit} ({from} -> {to})",
    TeamGained "log.pool_changed.team_gained" "{unit}'s team gains {amount} {pool} {credit} ({from} -> {to})",
    EffectAdded "log.effect_added" "{holder} gains {effect} {stacks} {duration} {credit}",
    FieldCovered "log.effect_added.field" "{effect} covers the field {stacks} {duration}",
    Stacks "log.effect_added.stacks" "x{stacks}",
    Duration "log.effect_added.duration" "for {time}",
    EffectReapplied "log.effect_reapplied" "{holder}'s {effect} is renewed {stacks} {duration}",
    EffectResisted "log.effect_resisted" "{holder} resists {effect}",
    EffectImmune "log.effect_resisted.immune" "{holder} is immune to {effect}",
    EffectRemoved "log.effect_removed" "{holder}'s {effect} is removed {credit}",
    EffectExpired "log.effect_removed.expired" "{holder}'s {effect} wears off",
    EffectReplaced "log.effect_removed.replaced" "{holder}'s {effect} is replaced",
    EffectEnded "log.effect_removed.ended" "{holder}'s {effect} ends",
    EffectTransferred "log.effect_transferred" "{effect} moves from {from} to {to}",
    EffectSuspended "log.effect_suspended" "{holder}'s {effect} is suspended",
    EffectMuted "log.effect_suspended.muted" "{holder}'s {effect} is muted",
    EffectFrozen "log.effect_suspended.frozen" "{holder}'s {effect} is frozen",
    EffectResumed "log.effect_suspended.resumed" "{holder}'s {effect} resumes",
    StateChanged "log.state_changed" "{holder}'s {effect}: {from} -> {to}",
    StateEntered "log.state_changed.first" "{holder}'s {effect}: {to}",
    Equipped "log.equipped" "{unit} equips {item}",
    Unequipped "log.unequipped" "{unit} takes off {item}",
    KnockedOut "log.knocked_out" "{unit} is knocked out",
    Revived "log.revived" "{unit} is revived with {hp} HP {credit}",
    Left "log.left" "{unit} leaves the battle",
    Moved "log.moved" "{unit} moves from rank {from} to {to}",
    Cancelled "log.cancelled" "{cause} cancels {what} {whose}",
    InPlace "log.cancelled.in_place" "{cause} is already in place {on}",
    CancelledFor "log.cancelled.whose" "for {unit}",
    TheRemoval "log.cancelled.removal" "the removal of {effect}",
    TheChange "log.cancelled.change" "the change to {pool}",
    TheTurn "log.cancelled.turn" "the turn",
    TheHit "log.cancelled.hit" "the hit",
    TheDamage "log.cancelled.damage" "the damage",
    TheHealing "log.cancelled.healing" "the healing",
    ThePulse "log.cancelled.pulse" "the pulse",
    TheFall "log.cancelled.fall" "the fall",
    TheRevival "log.cancelled.revival" "the revival",
    TheShift "log.cancelled.shift" "the shift",
    TheOther "log.cancelled.other" "the {what}",
    Rolled "log.rolled" "{cause} rolls {roll}: {result}",
    RollSucceeded "log.rolled.success" "{cause}'s {roll} roll succeeds",
    RollFailed "log.rolled.failure" "{cause}'s {roll} roll fails",
    Cue "log.cue" "[{cue} {on}]",
    CueWithData "log.cue.data" "[{cue} {on}: {data}]",
    Fault "log.fault" "Script fault at {file}:{line}: {message}",
    BattleEnded "log.battle_ended" "{result} after {turns}",
    Victory "log.battle_ended.victory" "Victory for {team}",
    NamedVictory "log.battle_ended.named_victory" "{outcome}: victory for {team}",
    Draw "log.battle_ended.draw" "No winner",
    Stalemate "log.battle_ended.stalemate" "Stalemate",
    Cleared "log.sequence.cleared" "{sequence} is cleared",
    NotCleared "log.sequence.ended" "{sequence} ends at battle {battle} of {battles}",

    CreditFrom "log.credit.from" "from {cause}",
    CreditTo "log.credit.to" "to {cause}",
    CreditBy "log.credit.by" "by {cause}",
    CreditThrough "log.credit.through" "through {cause}",
    Something "log.something" "Something",
    On "log.on" "on {holder}",
    List "log.list" "{first}, {next}",
    Yes "log.yes" "yes",
    No "log.no" "no",
    Numbered "log.holder.numbered" "{unit} {number}",
    Team "log.holder.team" "Team {team}",
    Position "log.holder.position" "{team} rank {rank}",
    Field "log.holder.field" "Field",

    ExplainLost "log.explain.lost" "{lead}: {amount} {pool} lost ({from} -> {to})",
    ExplainGained "log.explain.gained" "{lead}: {amount} {pool} gained ({from} -> {to})",
    ExplainRegained "log.explain.regained" "{lead}: {amount} {pool} regained ({from} -> {to})",
    ExplainLead "log.explain.lead" "{cause} on {target}",
    ExplainOwnedLead "log.explain.owned_lead" "{source}'s {cause} on {target}",
    ExplainMissed "log.explain.missed" "{source}'s {skill} misses {target}",

    AtTick "time.at.tick" "Tick {time}",
    AtSecond "time.at.second" "{time} s",
    AtRoundEnd "time.at.round_end" "End of round {time}",
    OneTick "time.ticks.one" "{amount} tick",
    Ticks "time.ticks" "{amount} ticks",
    OneTurn "time.turns.one" "{amount} turn",
    Turns "time.turns" "{amount} turns",
    OneSourceTurn "time.source_turns.one" "{amount} source turn",
    SourceTurns "time.source_turns" "{amount} source turns",
    OneRound "time.rounds.one" "{amount} round",
    Rounds "time.rounds" "{amount} rounds",
    OneSecond "time.seconds.one" "{amount} second",
    Seconds "time.seconds" "{amount} seconds",

    CannotAct "barred.cannot_act" "cannot act",
    UnknownSkill "barred.unknown" "does not know it",
    Barred "barred.script" "barred by {effect}",
    BarredWithRemark "barred.script.remark" "barred by {effect}: {remark}",
    SomeScript "barred.script.unnamed" "a script",
    Cost "barred.cost" "needs {amount} {pool}",
    LastHp "barred.last_hp" "needs more than {amount} {pool}",
    Rank "barred.rank" "not usable from this rank",
    Requirement "barred.requirement" "its requirement is not met",
    NoTarget "barred.no_target" "no target",
    BadTarget "barred.bad_target" "{target} is not a legal target",
    NoOption "barred.no_option" "nothing to choose from",
    BadOption "barred.bad_option" "{option} is not one of its options",
    Charging "barred.charging" "is charging already",
}

/// What stands in a placeholder. `None` is a part that this sentence does without.
pub trait Part {
    fn text(&self) -> Option<&str>;
}

impl Part for String {
    fn text(&self) -> Option<&str> {
        Some(self)
    }
}

impl Part for Option<String> {
    fn text(&self) -> Option<&str> {
        self.as_deref()
    }
}

/// `say!(rules, Say::Waited, unit = name)` fills a template. `unit` alone is `unit = unit`.
macro_rules! say {
    (@value $name:ident) => { $name };
    (@value $name:ident, $value:expr) => { $value };
    ($rules:expr, $say:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $rules.0.say($say, &[$((stringify!($name), &say!(@value $name $(, $value)?))),*])
    };
}
pub(super) use say;

/// Each `{name}` in a text, and the byte at which it starts.
pub fn placeholders(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.match_indices('{').filter_map(|(at, _)| {
        let rest = &text[at + 1..];
        let (name, after) = rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && c != '_')?);
        (!name.is_empty() && after.starts_with('}')).then_some((at, name))
    })
}

impl RuleTables {
    /// In one pass, so that braces in a name are only text. A part that is left out takes a space with it.
    pub(super) fn say(&self, say: Say, parts: &[(&str, &dyn Part)]) -> String {
        // A language with no singular need not repeat itself.
        let general = || self.language.get(say.key().strip_suffix(".one")?);
        let template = self.language.get(say.key()).or_else(general).unwrap_or(say.english());
        let (mut text, mut done) = (String::with_capacity(2 * template.len()), 0);
        for (at, name) in placeholders(template) {
            let Some((_, part)) = parts.iter().find(|(known, _)| *known == name) else { continue };
            let before = &template[done..at];
            done = at + name.len() + 2;
            match part.text() {
                Some(part) => text.extend([before, part]),
                None if text.is_empty() && before.is_empty() => done += usize::from(template[done..].starts_with(' ')),
                None => text.push_str(before.strip_suffix(' ').unwrap_or(before)),
            }
        }
        text + &template[done..]
    }
}
