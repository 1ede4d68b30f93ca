//! The skill menu: whether a skill is usable, what it costs and whom it can reach.

use smallvec::SmallVec;

use super::{Details, HookEvent, Origin, Runner, Units, hook_event::OfferQuery};
use crate::{hook::Hook, ids::*, rules::Skill, spec::Scope, value::Value};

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
    /// With no costs yet.
    #[inline]
    fn of(skill: SkillId, &Skill { scope, priority, .. }: &Skill, targets: Units) -> Self {
        Self { skill, barred: None, scope, costs: SmallVec::new(), targets, priority }
    }
}

impl Runner<'_> {
    /// `skill` as `user` could use it now, whether or not it knows it or can act. Unless `pay`, costs are no bar.
    #[inline(always)]
    pub fn offer(&mut self, user: UnitId, skill: SkillId, pay: bool) -> Offer {
        let definition = &*self.rules.skills[skill];
        let mut offer = Offer::of(skill, definition, self.reachable(user, skill, definition.scope));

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

        let buffers = &mut self.scratch.frames[frame];
        buffers.list.extend(offer.targets.iter().map(|&unit| Value::Unit(unit)));
        buffers.costs.clone_from(&offer.costs);
        self.dispatch(Hook::ModifySkill.id(), frame);
        self.close(frame);
        let buffers = &mut self.scratch.frames[frame];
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
