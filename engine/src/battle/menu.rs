//! The skill menu: whether a skill is usable, what it costs and whom it can reach.

use smallvec::SmallVec;

use super::{Details, HookEvent, Life, Origin, Play, Units, hook_event::OfferQuery};
use crate::{
    hook::{Hook, HookSet},
    ids::*,
    rules::Skill,
    spec::Scope,
    value::Value,
};

/// Why a skill cannot be used.
#[derive(Clone, Debug, PartialEq)]
pub enum Bar {
    CannotAct,
    Unknown,
    /// With the script's own words, if it gave any.
    Script(Origin, Value),
    Cost(PoolId, i64),
    /// Paying this much would fell the user.
    LastHp(i64),
    Rank,
    Requirement,
    NoTarget,
    Target(UnitId),
}

/// One skill as one unit could use it now.
#[derive(Clone, Debug)]
pub struct Offer {
    pub skill: SkillId,
    pub barred: Option<Box<Bar>>,
    pub scope: Scope,
    pub costs: SmallVec<[(PoolId, i64); 2]>,
    /// The units to choose among, draw from, or hit.
    pub targets: Units,
    pub priority: i16,
}

impl Offer {
    /// With no costs or targets yet.
    #[inline(always)]
    pub(super) fn of(skill: SkillId, definition: &Skill) -> Self {
        let (scope, priority) = (definition.scope, definition.priority);
        Self { skill, barred: None, scope, costs: SmallVec::new(), targets: Units::new(), priority }
    }
}

impl Scope {
    /// Whether the user picks one of the targets.
    pub fn is_chosen(self) -> bool {
        matches!(
            self,
            Self::OneFoe | Self::OneAlly | Self::OtherAlly | Self::OneFallenAlly | Self::AnyAlly | Self::Anyone
        )
    }

    pub(crate) fn is_random(self) -> bool {
        matches!(self, Self::RandomFoe | Self::RandomAlly)
    }

    pub(crate) fn is_area(self) -> bool {
        matches!(self, Self::AllFoes | Self::AllAllies | Self::AllFallenAllies | Self::Everyone)
    }

    pub(crate) fn reaches_fallen(self) -> bool {
        matches!(self, Self::OneFallenAlly | Self::AllFallenAllies | Self::AnyAlly)
    }
}

impl Play<'_> {
    /// The units in `scope` as `user` sees them, targetable or not, in team and roster order.
    #[inline]
    pub fn in_scope(&mut self, user: UnitId, scope: Scope) -> Units {
        let side = self.side(user);
        match self.team_in_scope(user, side, scope).filter(|_| self.takes_shortcuts()) {
            Some(team) => Units::from_slice(&self.state.teams[team].living),
            None => self.gather_scope(user, side, scope),
        }
    }

    /// Between two teams, the usual scopes are one team's living units.
    #[inline(always)]
    fn team_in_scope(&self, user: UnitId, side: TeamId, scope: Scope) -> Option<TeamId> {
        use Scope::*;
        let foes = matches!(scope, OneFoe | AllFoes | RandomFoe);
        let usual = foes | matches!(scope, OneAlly | AllAllies | RandomAlly);
        (usual && self.state.teams.len() == 2 && side == self.state.units[user].team)
            .then_some(TeamId(side.0 ^ u8::from(foes)))
    }

    /// The team that `user` may aim a skill at anyone of, if the skill costs nothing and nothing could bar or narrow it.
    #[inline(always)]
    pub(super) fn open_team(&self, user: UnitId, skill: &Skill) -> Option<TeamId> {
        let hooks = HookSet::of(Hook::ModifySkill).with(StatId::TARGETABLE.hook()).with(StatId::ALLEGIANCE.hook());
        if !skill.unrestricted || !skill.scope.is_chosen() || self.heard(hooks) {
            return None;
        }
        let team = self.team_in_scope(user, self.state.units[user].team, skill.scope)?;
        if self.state.teams[team].living.is_empty() { None } else { Some(team) }
    }

    #[inline(never)]
    fn gather_scope(&self, user: UnitId, side: TeamId, scope: Scope) -> Units {
        use Scope::*;
        let (state, mut units) = (&self.state, Units::new());
        let turncoat = side != state.units[user].team;
        match scope {
            User => units.push(user),
            OneFoe | AllFoes | RandomFoe | Anyone | Everyone => {
                let skipped = if matches!(scope, Anyone | Everyone) { usize::MAX } else { side.0.into() };
                for (_, team) in state.teams.iter().enumerate().filter(|(index, _)| *index != skipped) {
                    units.extend(team.living.iter().copied());
                }
                if turncoat && skipped != usize::MAX {
                    units.retain(|unit| *unit != user);
                }
            }
            OneAlly | AllAllies | RandomAlly | OtherAlly | AnyAlly => {
                units.extend(state.teams[side].living.iter().copied());
                if scope == OtherAlly {
                    units.retain(|unit| *unit != user);
                } else if turncoat && state.alive(user) {
                    units.push(user);
                }
            }
            OneFallenAlly | AllFallenAllies => {}
        }
        if scope.reaches_fallen() {
            let fallen = |&unit: &UnitId| {
                state.units[unit].team == side && matches!(state.units[unit].life, Life::Falling | Life::Fallen)
            };
            units.extend(state.unit_ids().filter(fallen));
        }
        units
    }

    /// The units that `skill` could reach with `scope`.
    #[inline]
    pub fn reachable(&mut self, user: UnitId, skill: SkillId, scope: Scope) -> Units {
        let (mut units, ranks) = (self.in_scope(user, scope), &self.rules.skills[skill].target_ranks);
        if !ranks.is_empty() || self.state.heard.has(StatId::TARGETABLE.hook()) {
            self.keep_reachable(user, ranks, &mut units);
        }
        units
    }

    #[inline(never)]
    fn keep_reachable(&mut self, user: UnitId, ranks: &[u16], units: &mut Units) {
        units.retain(|&mut unit| {
            (ranks.is_empty() || ranks.contains(&self.state.units[unit].rank))
                && (unit == user || self.flag(unit, StatId::TARGETABLE))
        });
    }

    /// `skill` as `user` could use it now, whether or not it knows it or can act. Unless `pay`, costs are no bar.
    pub fn offer(&mut self, user: UnitId, skill: SkillId, pay: bool) -> Offer {
        let definition = &*self.rules.skills[skill];
        let mut offer =
            Offer { targets: self.reachable(user, skill, definition.scope), ..Offer::of(skill, definition) };
        if !definition.unrestricted || offer.targets.is_empty() || self.hears(user, Hook::ModifySkill) {
            self.vet(user, &mut offer, pay);
        }
        offer
    }

    #[inline(never)]
    fn vet(&mut self, user: UnitId, offer: &mut Offer, pay: bool) {
        let definition = &*self.rules.skills[offer.skill];
        offer.costs.extend_from_slice(&definition.costs);
        if self.hears(user, Hook::ModifySkill) {
            self.shape_offer(user, offer);
        }
        let short = |&&(pool, cost): &&(PoolId, i64)| pay && self.pool(user, pool) < cost as f64;
        let hp = self.stored(user, PoolId::HP);
        let bar = if offer.barred.is_some() {
            return;
        } else if let Some(&(pool, cost)) = offer.costs.iter().find(short) {
            Bar::Cost(pool, cost)
        } else if pay && hp > 0 && offer.costs.contains(&(PoolId::HP, hp)) {
            Bar::LastHp(hp)
        } else if !definition.ranks.is_empty() && !definition.ranks.contains(&self.state.units[user].rank) {
            Bar::Rank
        } else if definition.requires.is_some_and(|requirement| !self.holds(requirement, user, user)) {
            Bar::Requirement
        } else if offer.targets.is_empty() {
            Bar::NoTarget
        } else {
            return;
        };
        offer.barred = Some(Box::new(bar));
    }

    fn shape_offer(&mut self, user: UnitId, offer: &mut Offer) {
        let details = Details::Offer(OfferQuery { scope: offer.scope, priority: offer.priority.into() });
        let frame =
            self.open(HookEvent { skill: Some(offer.skill), source: Some(user), ..HookEvent::about(user, details) });

        let buffers = &mut self.work.frames[frame];
        buffers.list.extend(offer.targets.iter().map(|&unit| Value::Unit(unit)));
        buffers.costs.clone_from(&offer.costs);
        self.dispatch(Hook::ModifySkill.id(), frame);
        self.close(frame);
        let buffers = &mut self.work.frames[frame];
        offer.targets = buffers.list.iter().filter_map(Value::as_unit).collect();
        offer.costs.clone_from(&buffers.costs);
        let &OfferQuery { scope, priority } = buffers.event.get();
        (offer.scope, offer.priority) = (scope, priority.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
        offer.barred =
            buffers.event.cancelled_by.map(|by| Box::new(Bar::Script(by, std::mem::take(&mut buffers.remark))));
    }

    /// The offer, barred if `user` could not take it, on `target`, as its own action.
    pub fn own_offer(&mut self, user: UnitId, skill: SkillId, target: Option<UnitId>) -> Offer {
        let mut offer = self.aimed_offer(user, skill, target, true);
        if !self.known_skills(user).contains(&skill) {
            offer.barred = Some(Box::new(Bar::Unknown));
        }
        offer
    }

    /// The offer, barred if `user` cannot act or cannot reach `target`.
    pub fn aimed_offer(&mut self, user: UnitId, skill: SkillId, target: Option<UnitId>, pay: bool) -> Offer {
        let mut offer = self.offer(user, skill, pay);
        if !self.can_act(user) {
            offer.barred = Some(Box::new(Bar::CannotAct));
        } else if let Some(target) = target.filter(|target| offer.scope.is_chosen() && !offer.targets.contains(target))
        {
            offer.barred.get_or_insert_with(|| Box::new(Bar::Target(target)));
        }
        offer
    }

    pub fn describe_bar(&self, bar: &Bar) -> String {
        match bar {
            Bar::CannotAct => "cannot act".to_owned(),
            Bar::Unknown => "does not know it".to_owned(),
            Bar::Script(origin, remark) => {
                let by =
                    if let Origin::Effect(effect) = origin { self.effect_key(*effect) } else { "a script".to_owned() };
                self.rules
                    .words
                    .as_text(remark)
                    .map_or_else(|| format!("barred by {by}"), |remark| format!("barred by {by}: {remark}"))
            }
            Bar::Cost(pool, cost) => format!("needs {cost} {}", self.pool_key(*pool)),
            Bar::LastHp(cost) => format!("needs more than {cost} hp"),
            Bar::Rank => "not usable from this rank".to_owned(),
            Bar::Requirement => "its requirement is not met".to_owned(),
            Bar::NoTarget => "no target".to_owned(),
            Bar::Target(target) => format!("{} is not a legal target", self.key(*target)),
        }
    }
}
