//! The skill menu: whether a skill is usable, what it costs and whom it can reach.

use smallvec::SmallVec;

use super::{Details, HookEvent, Manner, Origin, Plan, Runner, Units, hook_event::OfferQuery, options::Options};
use crate::{
    hook::Hook,
    ids::*,
    log::{BarCode, Barring},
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
    NoOption,
    /// The option that was named is none of the skill's.
    Option(Value),
    Charging,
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
    /// The host has named them.
    pub is_named: bool,
    pub options: Option<Box<Options>>,
}

impl Runner<'_> {
    /// `skill` as `user` could use it now, whether or not it knows it or can act. Unless `pay`, costs are no bar.
    #[inline(always)]
    pub fn offer(&mut self, user: UnitId, skill: SkillId, pay: bool) -> Offer {
        let mut offer = self.blank_offer(skill);
        self.fill_offer(user, &mut offer, pay);
        offer
    }

    /// Gives a blank offer its targets, and whatever costs, bars and options it has.
    #[inline(always)]
    pub(super) fn fill_offer(&mut self, user: UnitId, offer: &mut Offer, pay: bool) {
        self.list_reachable(user, offer.skill, offer.scope, &mut offer.targets);
        if !self.rules.skills[offer.skill].unrestricted
            || offer.targets.is_empty()
            || self.hears(user, Hook::ModifySkill)
        {
            self.vet(user, offer, pay);
        }
    }

    #[inline(always)]
    pub(super) fn blank_offer(&self, skill: SkillId) -> Offer {
        let (scope, costs, targets) = (self.rules.skills[skill].scope, SmallVec::new(), Units::new());
        Offer { skill, barred: None, scope, costs, targets, is_named: false, options: None }
    }

    /// Its costs and options, before any script has its say.
    #[inline(always)]
    fn list_terms(&mut self, user: UnitId, offer: &mut Offer) {
        let definition = &*self.rules.skills[offer.skill];
        for &(pool, cost) in &definition.costs {
            offer.costs.push((pool, self.count(cost, user, user).max(0)));
        }
        offer.options = definition.options.as_ref().map(|list| self.list_options(user, list));
    }

    #[inline(never)]
    fn vet(&mut self, user: UnitId, offer: &mut Offer, pay: bool) {
        let definition = &*self.rules.skills[offer.skill];
        self.list_terms(user, offer);

        if self.hears(user, Hook::ModifySkill) {
            self.shape_offer(user, offer);
        }
        if definition.reaches.is_some() && offer.barred.is_none() {
            self.apply_reach(user, offer);
        }

        let short = |&&(pool, cost): &&(PoolId, i64)| pay && self.pool(user, pool) < cost as f64;
        let hp = self.stored(user, PoolId::HP);
        let bar = if offer.barred.is_some() {
            return;
        } else if definition.withheld_from == Some(self.state.teams[self.state.units[user].team].id) {
            Bar::Unknown
        } else if let Some(&(pool, cost)) = offer.costs.iter().find(short) {
            Bar::Cost(pool, cost)
        } else if pay && hp > 0 && offer.costs.contains(&(PoolId::HP, hp)) {
            Bar::LastHp(hp)
        } else if !definition.ranks.is_empty() && !definition.ranks.contains(&self.state.units[user].rank) {
            Bar::Rank
        } else if definition.requires.is_some_and(|requirement| !self.holds(requirement, user, user)) {
            Bar::Requirement
        } else if definition.charge.is_some() && self.charging(user).is_some() {
            Bar::Charging
        } else if offer.options.as_ref().is_some_and(|options| options.all.is_empty()) {
            Bar::NoOption
        } else if offer.targets.is_empty() {
            Bar::NoTarget
        } else {
            return;
        };
        offer.barred = Some(Box::new(bar));
    }

    /// Where commands are chosen at the round's start, higher acts first.
    pub fn priority(&mut self, user: UnitId, skill: SkillId) -> i64 {
        let definition = &*self.rules.skills[skill];
        if !self.hears(user, Hook::ModifySkill) {
            return self.count(definition.priority, user, user);
        }
        let mut offer = self.blank_offer(skill);
        self.list_reachable(user, skill, offer.scope, &mut offer.targets);
        self.list_terms(user, &mut offer);
        self.shape_offer(user, &mut offer)
    }

    /// Returns its priority.
    fn shape_offer(&mut self, user: UnitId, offer: &mut Offer) -> i64 {
        let priority = self.count(self.rules.skills[offer.skill].priority, user, user);
        let details = Details::Offer(OfferQuery { scope: offer.scope, priority });
        let frame =
            self.open(HookEvent { skill: Some(offer.skill), source: Some(user), ..HookEvent::about(user, details) });

        let buffers = &mut self.scratch.frames[frame];
        buffers.list.extend(offer.targets.iter().map(|&unit| Value::Unit(unit)));
        buffers.costs.clone_from(&offer.costs);
        buffers.options = offer.options.take();
        self.dispatch(Hook::ModifySkill.id(), frame);
        self.close(frame);
        let buffers = &mut self.scratch.frames[frame];
        offer.targets = buffers.list.iter().filter_map(Value::as_unit).collect();
        offer.costs.clone_from(&buffers.costs);
        let &OfferQuery { scope, priority } = buffers.event.get();
        (offer.scope, offer.options) = (scope, buffers.options.take());
        let barred_by = buffers.event.cancelled_by.filter(|_| self.scratch.lands_early != Some((user, offer.skill)));
        offer.barred = barred_by.map(|by| Box::new(Bar::Script(by, std::mem::take(&mut buffers.remark))));
        priority.clamp(i16::MIN.into(), i16::MAX.into())
    }

    /// The offer, barred if `user` could not take it as planned, as its own action.
    pub fn own_offer(&mut self, user: UnitId, skill: SkillId, plan: &Plan) -> Offer {
        let mut offer = self.planned_offer(user, skill, plan, Manner::Own);
        if !self.known_skills(user).contains(&skill) {
            offer.barred = Some(Box::new(Bar::Unknown));
        }
        offer
    }

    /// The offer, narrowed to the plan's option and area. It is barred if `user` cannot act, or cannot reach its target.
    pub fn planned_offer(&mut self, user: UnitId, skill: SkillId, plan: &Plan, manner: Manner) -> Offer {
        let mut offer = self.offer(user, skill, manner.pays());
        if manner == Manner::Charged {
            // These were met as the charge began.
            offer.barred.take_if(|bar| matches!(**bar, Bar::Rank | Bar::Requirement | Bar::NoOption | Bar::Charging));
        }
        let mut bar = None;
        if offer.options.is_some() && plan.option != Value::Nothing {
            match self
                .find_option(&offer, &plan.option)
                .or_else(|| (manner == Manner::Charged).then(|| plan.option.clone()))
            {
                Some(option) => self.choose_option(user, &mut offer, option),
                None => bar = Some(Bar::Option(plan.option.clone())),
            }
        }
        if let Some(named) = plan.targets.as_ref().filter(|_| offer.scope.is_area()) {
            offer.targets = named.iter().copied().filter(|unit| offer.targets.contains(unit)).collect();
            offer.is_named = true;
        }
        let lost = plan.target.filter(|target| offer.scope.is_chosen() && !offer.targets.contains(target));
        let needs_someone = manner == Manner::Charged || !self.aims_ahead(&offer);
        let bar =
            bar.or((needs_someone && offer.targets.is_empty()).then_some(Bar::NoTarget)).or(lost.map(Bar::Target));
        offer.barred =
            if self.can_act(user) { offer.barred.or(bar.map(Box::new)) } else { Some(Box::new(Bar::CannotAct)) };
        offer
    }

    /// A bar as hosts are told of it.
    pub fn barring(&self, bar: &Bar) -> Barring {
        let (code, subject, amount) = match bar {
            Bar::CannotAct => (BarCode::CannotAct, None, None),
            Bar::Unknown => (BarCode::Unknown, None, None),
            Bar::Script(Origin::Effect(effect), _) => (BarCode::Script, Some(self.effect_key(*effect)), None),
            Bar::Script(..) => (BarCode::Script, None, None),
            Bar::Cost(pool, cost) => (BarCode::Cost, Some(self.pool_key(*pool)), Some(*cost)),
            Bar::LastHp(cost) => (BarCode::LastHp, Some(self.pool_key(PoolId::HP)), Some(*cost)),
            Bar::Rank => (BarCode::Rank, None, None),
            Bar::Requirement => (BarCode::Requirement, None, None),
            Bar::NoTarget => (BarCode::NoTarget, None, None),
            Bar::Target(target) => (BarCode::BadTarget, Some(self.key(*target)), None),
            Bar::NoOption => (BarCode::NoOption, None, None),
            Bar::Option(option) => (BarCode::BadOption, Some(crate::log::show_json(&self.to_json(option))), None),
            Bar::Charging => (BarCode::Charging, None, None),
        };
        let remark =
            if let Bar::Script(_, remark) = bar { self.rules.words.as_text(remark).map(str::to_owned) } else { None };
        Barring { code, subject, amount, remark }
    }
}
