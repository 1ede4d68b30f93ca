//! Every hook that a script can define, declared once for the dispatcher, the checker and the reference.

use crate::ids::{HookId, PoolId, StatId};

macro_rules! event_kinds {
    ($($(#[$attribute:meta])* $kind:ident $name:literal,)*) => {
        /// The type of a hook's second parameter.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum EventKind {
            $($(#[$attribute])* $kind,)*
        }

        impl EventKind {
            pub const ALL: &[Self] = &[$(Self::$kind,)*];

            /// What scripts usually call the parameter.
            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }
        }
    };
}

event_kinds! {
    #[default]
    Clock "clock",
    Ending "ending",
    TurnCheck "check",
    Turn "turn",
    Decision "decision",
    Action "action",
    Hit "hit",
    Damage "damage",
    Healing "healing",
    Change "change",
    Application "application",
    Removal "removal",
    Pulse "pulse",
    Fall "fall",
    Revival "revival",
    Move "shift",
    Arrival "arrival",
    Stat "stat",
    EffectRate "rate",
    Offer "skill",
    SkillList "skills",
    TagList "tags",
    Status "status",
    Step "step",
}

/// What a piece of script may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Reads, and shapes its own event. No verbs, dice or writes to state.
    Query,
    /// Reads a unit's base stats, and nothing else.
    Base,
    /// Reads and rolls dice.
    Formula,
    /// Anything, and may rewrite or cancel its own event.
    Will,
    /// Anything, and may absorb, redirect or cancel its own damage.
    Absorb,
    /// Anything but changing its own event, which has happened.
    Did,
}

/// Whose events a hook can hear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Range {
    /// One unit's: the holder's, or with a prefix an ally's, a foe's or anyone's.
    Unit,
    /// The battle's: once for each covered unit, or with `any` once.
    Battle,
    /// The instance's own.
    Instance,
}

/// Whose events a handler asked for, by its prefix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Own,
    Ally,
    Foe,
    Any,
}

impl Audience {
    pub const PREFIXES: [(&str, Self); 4] =
        [("", Self::Own), ("ally_", Self::Ally), ("foe_", Self::Foe), ("any_", Self::Any)];
}

pub struct HookInfo {
    pub hook: Hook,
    /// `<pool>` and `<stat>` stand for each of the pack's names.
    pub name: &'static str,
    pub event: EventKind,
    pub mode: Mode,
    pub range: Range,
    pub doc: &'static str,
    /// The body of a handler whose parameters are `unit` and the event's name.
    pub example: &'static str,
}

macro_rules! hooks {
    ($($hook:ident $name:literal $event:ident $mode:ident $range:ident $doc:literal $example:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Hook {
            $($hook,)*
            /// `on_turn_check` of a script that can `grant`: it is asked about units that are not ready too.
            EarlyTurnCheck,
            /// `on_decision` of a unit's AI script.
            AiDecision,
        }

        pub static HOOKS: &[HookInfo] = &[$(HookInfo {
            hook: Hook::$hook,
            name: $name,
            event: EventKind::$event,
            mode: Mode::$mode,
            range: Range::$range,
            doc: $doc,
            example: $example,
        },)*];
    };
}

hooks! {
    BattleBegan "on_battle_began" Clock Did Battle
        "The battle has begun; every unit wears its equipment and holds its passives."
        r#"unit.gain("ctr", 200);"#;
    WillJudge "on_will_judge" Clock Did Battle
        "A unit has fallen or left, and the action and its reactions are over. Next the battle is judged, so this is \
         the time to bring in a replacement."
        "if !unit.alive && !unit.team.reserves.is_empty() { unit.swap_with(unit.team.reserves[0]); }";
    WillEndBattle "on_will_end_battle" Ending Will Battle
        "The battle has been decided. The winner can be changed, or the ending cancelled."
        "if ending.winner == () { ending.winner = unit.team; }";
    BattleEnded "on_battle_ended" Ending Did Battle
        "The battle is over; effects end next. Only a `lasting` effect can still be applied."
        "if ending.winner == unit.team { unit.heal(20); }";
    RoundBegan "on_round_began" Clock Did Battle
        "A round has begun, before anyone chooses."
        r#"unit.gain("mp", 2);"#;
    RoundEnded "on_round_ended" Clock Did Battle
        "Everyone has acted. Pulses and round timers follow."
        r#"unit.lose("hp", unit.mhp / 16);"#;
    TurnCheck "on_turn_check" TurnCheck Will Unit
        "A unit is ready. A denied turn is no turn. A script that calls `grant` is also asked about units that \
         are not ready."
        "check.deny();";
    TurnBegan "on_turn_began" Turn Will Unit
        "A turn has begun, before its action."
        r#"unit.lose("hp", 5);"#;
    TurnEnded "on_turn_ended" Turn Did Unit
        "A turn has ended and been paid for. Turn timers drop next."
        "if !turn.acted { unit.heal(10); }";
    Decision "on_decision" Decision Will Unit
        "Who chooses the unit's action: the host, the AI or this script."
        "decision.choose(unit.basic_skill);";
    WillAct "on_will_act" Action Will Unit
        "A unit is about to use a skill, and has paid nothing yet. A charged skill comes here again as it lands."
        r#"if chance("fumble", 25) { action.cancel(); }"#;
    DidAct "on_did_act" Action Did Unit
        "A unit's action has finished."
        r#"if action.has_tag("spell") { unit.gain("mp", 1); }"#;
    WillTakeHit "on_will_take_hit" Hit Will Unit
        "A hit of any skill, helpful or not, is aimed at the unit. If it is re-aimed, the new target hears this \
         next."
        "hit.accuracy -= 30;";
    WillDealHit "on_will_deal_hit" Hit Will Unit
        "The unit's hit has found its target; accuracy is rolled next."
        "hit.critical_chance += 25;";
    DidEvade "on_did_evade" Hit Did Unit
        "A hit on the unit missed."
        "unit.use_skill(unit.basic_skill, hit.source);";
    DidDealHit "on_did_deal_hit" Hit Did Unit
        "The unit's hit has landed, with all that it carried."
        r#"hit.target.apply("poison");"#;
    DidTakeHit "on_did_take_hit" Hit Did Unit
        "A hit has landed on the unit, even if it did no damage."
        r#"if hit.has_tag("physical") { hit.source.damage(3); }"#;
    WillDealDamage "on_will_deal_damage" Damage Will Unit
        "Damage credited to the unit, after element, critical and variance. Attach modifiers here."
        "if damage.hit != () { damage.mult(1.5); }";
    WillTakeDamage "on_will_take_damage" Damage Will Unit
        "Damage aimed at the unit. Its modifiers are sorted together with the dealer's."
        "damage.mult(0.5);";
    AbsorbDamage "on_absorb_damage" Damage Absorb Unit
        "The rounded amount, while any is left. What is absorbed or redirected goes at once."
        "damage.absorb(5);";
    DidDealDamage "on_did_deal_damage" Damage Did Unit
        "The unit dealt damage. `amount` is what was really lost, and can be 0."
        "unit.heal(damage.amount / 4);";
    DidTakeDamage "on_did_take_damage" Damage Did Unit
        "The unit took damage, a killing blow included. `amount` is what was really lost, and can be 0."
        "if damage.amount > 0 { this.remove(); }";
    WillDealHealing "on_will_deal_healing" Healing Will Unit
        "Healing credited to the unit."
        "healing.mult(1.25);";
    WillTakeHealing "on_will_take_healing" Healing Will Unit
        "Healing aimed at the unit, before the pool's maximum limits it."
        "healing.cancel();";
    DidDealHealing "on_did_deal_healing" Healing Did Unit
        "The unit healed someone. `amount` is what was really restored."
        r#"unit.gain("mp", healing.amount / 10);"#;
    DidTakeHealing "on_did_take_healing" Healing Did Unit
        "The unit was healed. `amount` is what was really restored."
        r#"unit.remove("poison");"#;
    PoolWillChange "on_<pool>_will_change" Change Will Unit
        "A pool is about to be written by damage, healing, an assignment or the counter's gain. Modifiers act on \
         the new value."
        "change.max(1);";
    PoolDidChange "on_<pool>_did_change" Change Did Unit
        "A pool has changed, by any means."
        r#"if change.delta < 0 { unit.gain("ctr", 50); }"#;
    WillGainEffect "on_will_gain_effect" Application Will Unit
        "An effect has passed immunity and its chance, and is about to land."
        r#"if application.has_tag("debuff") { application.cancel(); }"#;
    DidGainEffect "on_did_gain_effect" Application Did Unit
        "An effect has landed, for the first time or again."
        r#"if application.effect == "poison" { this.remove(); }"#;
    WillLoseEffect "on_will_lose_effect" Removal Will Unit
        "Something else is about to remove or transfer an effect. Expiry cannot be cancelled."
        r#"if removal.has_tag("buff") { removal.cancel(); }"#;
    DidLoseEffect "on_did_lose_effect" Removal Did Unit
        "An effect has ended or moved away."
        r#"if removal.has_tag("debuff") { unit.heal(10); }"#;
    WillFall "on_will_fall" Fall Will Unit
        "The unit is about to be knocked out. If that is cancelled it lives, even at 0 HP."
        r#"fall.cancel(); unit.set("hp", 1); this.remove();"#;
    DidFall "on_did_fall" Fall Did Unit
        "The unit has been knocked out. Its effects are cleared next."
        "unit.revive(unit.mhp / 4);";
    WillRevive "on_will_revive" Revival Will Unit
        "A revive is aimed at the unit, fallen or not."
        "revival.cancel();";
    DidRevive "on_did_revive" Revival Did Unit
        "The unit is back on its feet."
        r#"unit.apply("haste");"#;
    WillMove "on_will_move" Move Will Unit
        "The unit is about to be moved to another rank."
        "shift.cancel();";
    DidMove "on_did_move" Move Did Unit
        "The unit's rank has changed, by its own move or by making room."
        "unit.damage(5);";
    WillWithdraw "on_will_withdraw" Arrival Will Unit
        "The unit is about to go into reserve, fallen or not."
        "if unit.alive { arrival.cancel(); }";
    DidJoin "on_did_join" Arrival Did Unit
        "The unit has been summoned, or has come in from the reserve."
        r#"unit.apply("haste");"#;
    ModifyOneStat "modify_<stat>" Stat Query Unit
        "A stat is read: one of the pack's, or `can_act`, `targetable`, `standing`, `allegiance` or \
         `initiative`. `can_act` and `standing` start false for the fallen."
        "stat.mult(1.5);";
    ModifyStat "modify_stat" Stat Query Unit
        "Any of the pack's own stats is read."
        r#"if stat.name != "mhp" { stat.add(2); }"#;
    ModifyResistance "modify_resistance" Stat Query Unit
        "The multiplier on one element's damage is read. It is not rounded; below 0 the element heals."
        r#"if stat.element == "fire" { stat.mult(0.5); }"#;
    ModifyEffectRate "modify_effect_rate" EffectRate Query Unit
        "The multiplier on an effect's chance to land is read. 0 is immunity, which comes before any ward."
        r#"if rate.effect == "poison" { rate.set(0); }"#;
    ModifySkill "modify_skill" Offer Query Unit
        "One skill on the unit's menu: whether it is usable, what it costs and whom it can reach."
        r#"if skill.has_tag("spell") { skill.bar(); }"#;
    ModifyKnownSkills "modify_known_skills" SkillList Query Unit
        "The list of skills that the unit knows."
        r#"skills.add("fire");"#;
    ModifyTags "modify_tags" TagList Query Unit
        "The unit's tags."
        r#"tags.add("flying");"#;
    ModifyEffect "modify_effect" Status Query Unit
        "Whether the hooks and timers of another instance run."
        r#"if status.effect.has_tag("buff") { status.suspend(); }"#;
    Apply "on_apply" Application Did Instance
        "This instance has been created. Its hooks are already in force."
        r#"unit.remove("slow");"#;
    Reapply "on_reapply" Application Did Instance
        "The effect was applied again, and `stacking` has done its work."
        "if this.stacks >= 3 { unit.damage(30); this.remove(); }";
    Pulse "on_pulse" Pulse Did Instance
        "The beat that `EFFECT.pulse` declares, or one fired by another script."
        "unit.damage(3 * pulse.scale);";
    Remove "on_remove" Removal Did Instance
        "This instance has ended. Its hooks are no longer in force."
        r#"if removal.reason == "expired" { unit.damage(40); }"#;
    LastsWhile "lasts_while" Clock Query Instance
        "A condition: it holds the effect until the function returns false."
        "unit.hp < unit.mhp / 2";
}

impl Hook {
    /// The hooks of pools and stats are numbered from here.
    pub const FIXED: u16 = Self::AiDecision as u16 + 1;

    #[inline]
    pub const fn id(self) -> HookId {
        HookId(self as u16)
    }

    /// Whether a skill's script hears it although no skill is in use.
    pub fn is_clock(id: HookId) -> bool {
        id <= Self::TurnEnded.id()
    }
}

impl PoolId {
    /// Whether a team's units share it.
    #[inline]
    pub const fn is_teams(self) -> bool {
        self.0 as usize >= crate::limits::POOLS
    }
    #[inline]
    pub const fn will_change(self) -> HookId {
        // A team's pools are numbered past every stat.
        HookId(Hook::FIXED + 2 * self.0 as u16 + if self.is_teams() { 0x8000 } else { 0 })
    }

    #[inline]
    pub const fn did_change(self) -> HookId {
        HookId(self.will_change().0 + 1)
    }
}

impl StatId {
    /// Its `modify_<stat>`. Resistances share [`Hook::ModifyResistance`] instead.
    #[inline]
    pub const fn hook(self) -> HookId {
        HookId(Hook::FIXED + 2 * crate::limits::POOLS as u16 + self.0)
    }
}

impl From<Hook> for HookId {
    #[inline]
    fn from(hook: Hook) -> Self {
        hook.id()
    }
}

/// Which hooks someone may be listening to. Past 128 hooks share bits, which costs only a wasted search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HookSet([u64; 2]);

impl HookSet {
    pub const NONE: Self = Self([0; 2]);
    pub const ALL: Self = Self([u64::MAX; 2]);

    #[inline]
    pub fn of(hook: impl Into<HookId>) -> Self {
        Self::NONE.with(hook.into())
    }

    #[inline]
    pub const fn with(self, HookId(hook): HookId) -> Self {
        let high = (hook / 64 % 2) as u64;
        Self([self.0[0] | (1 - high) << (hook % 64), self.0[1] | high << (hook % 64)])
    }

    #[inline]
    pub fn has(&self, hook: HookId) -> bool {
        self.0[usize::from(hook.0 / 64 % 2)] >> (hook.0 % 64) & 1 != 0
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0[0] & other.0[0] | self.0[1] & other.0[1] != 0
    }
}

impl std::ops::BitOr for HookSet {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

impl FromIterator<HookId> for HookSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = HookId>>(hooks: I) -> Self {
        hooks.into_iter().fold(Self::default(), |set, hook| set | Self::of(hook))
    }
}
