//! Using a skill: aiming, paying, and sending out its hits.

use super::{
    Bar, Details, HookEvent, Offer, Origin, Plan, Runner, Sweep, Units,
    hit::hit_event,
    hook_event::{Action, Hit},
    rarely,
};
use crate::{
    hook::Hook,
    ids::*,
    limits,
    log::{Happening, Operation},
    rules::{Count, Skill},
    value::Value,
};

/// How an action came about.
#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// Chosen by or for the user, and paid for.
    Own,
    /// Queued by a script.
    Reaction { pay: bool },
    /// Paid for as its charge began.
    Charged,
}

impl Manner {
    #[inline]
    pub(super) fn pays(self) -> bool {
        matches!(self, Self::Own | Self::Reaction { pay: true })
    }

    #[inline]
    fn is_reaction(self) -> bool {
        matches!(self, Self::Reaction { .. })
    }
}

fn most_hits(skill: &Skill) -> u32 {
    u32::from(limits::HITS) / skill.steps.len().max(1) as u32
}

impl Runner<'_> {
    #[inline]
    pub(super) fn pick_target(&mut self, targets: &[UnitId]) -> UnitId {
        targets[self.pick("target", targets.len(), |runner, index| runner.key(targets[index]).into())]
    }

    #[inline(always)]
    fn report_failure(&mut self, user: UnitId, offer: &Offer) -> bool {
        let Some(bar) = &offer.barred else { return false };
        self.report(|runner| {
            let bar = runner.barring(bar);
            Happening::ActionFailed {
                unit: runner.key(user),
                skill: runner.skill_key(offer.skill),
                reason: bar.to_string(),
                bar: Some(bar),
            }
        });
        true
    }

    /// Settles the action's option, and the units that it sets out to hit. With no `target`, a chosen one is drawn.
    #[inline(always)]
    fn aim(&mut self, user: UnitId, offer: &mut Offer, mut target: Option<UnitId>) {
        if rarely(offer.options.is_some()) {
            self.scratch.option = self.settle_option(user, offer, target);
            target = target.filter(|target| offer.targets.contains(target));
        }
        if offer.scope.is_chosen() && target.is_none_or(|target| offer.targets[..] != [target]) {
            let target = target.unwrap_or_else(|| self.pick_target(&offer.targets));
            offer.targets.truncate(1);
            offer.targets[0] = target;
        }
    }

    /// Carries out a plan. Only a host's own command needs a skill that the user knows.
    pub fn attempt(&mut self, user: UnitId, plan: &Plan, manner: Manner) {
        let (Some(skill), mut target) = (plan.skill, plan.target) else { return };
        let mut offer = if plan.by_host && manner == Manner::Own {
            self.own_offer(user, skill, plan)
        } else {
            self.give_skill_script(user, skill);
            self.planned_offer(user, skill, plan, manner)
        };
        if let Some(&Bar::Target(lost)) = offer.barred.as_deref().filter(|_| !manner.is_reaction())
            && let Some(other) = self.stand_in(lost, &offer.targets, self.rules.skills[skill].lost_target)
        {
            (offer.barred, target) = (None, other);
        }
        self.act(user, &mut offer, target, manner);
    }

    /// Resolves an action, or reports why it fails.
    pub fn act(&mut self, user: UnitId, offer: &mut Offer, target: Option<UnitId>, manner: Manner) {
        if self.report_failure(user, offer) {
            return;
        }
        self.aim(user, offer, target);
        let heard = self.hears(user, Hook::WillAct);
        let mut frame = heard.then(|| self.open_action(user, manner.is_reaction()));
        if frame.is_none_or(|frame| self.will_act(user, offer, manner, frame)) {
            let skill = &*self.rules.skills[offer.skill];
            if rarely(skill.charge.is_some()) && manner != Manner::Charged {
                self.begin_charge(user, offer, manner);
            } else {
                let hits = match frame {
                    Some(frame) => self[frame].get::<Action>().hits.min(most_hits(skill)),
                    None => self.hits(user, offer, skill),
                };
                let mut struck = Units::new();
                self.resolve(user, offer, skill, hits, manner, &mut struck);
                // The action itself may have brought in the battle's first listener.
                if self.hears(user, Hook::DidAct) {
                    let done = frame.unwrap_or_else(|| self.open_action(user, manner.is_reaction()));
                    self.describe_action(done, offer, &struck);
                    self[done].edit::<Action>().hits = hits;
                    self.tell(user, Hook::DidAct, done);
                    frame = Some(done);
                }
            }
        }
        frame.into_iter().for_each(|frame| self.close(frame));
        if rarely(offer.options.is_some()) {
            self.scratch.option = Value::Nothing;
        }
    }

    #[inline(always)]
    fn hits(&mut self, user: UnitId, offer: &Offer, skill: &Skill) -> u32 {
        match skill.hits {
            Count::Fixed(hits) => hits as u32,
            hits => self
                .count(hits, user, offer.targets.first().copied().unwrap_or(user))
                .clamp(0, most_hits(skill).into()) as u32,
        }
    }

    fn open_action(&mut self, user: UnitId, reaction: bool) -> FrameId {
        self.open(HookEvent {
            source: Some(user),
            reaction,
            ..HookEvent::about(user, Details::Action(Action::default()))
        })
    }

    #[inline(never)]
    fn describe_action(&mut self, frame: FrameId, offer: &Offer, targets: &[UnitId]) {
        let single = !offer.scope.is_area() && !offer.scope.is_random();
        self[frame].skill = Some(offer.skill);
        self[frame].edit::<Action>().scope = offer.scope;
        self[frame].target = offer.targets.first().copied().filter(|_| single);
        let list = &mut self.scratch.frames[frame].list;
        list.clear();
        list.extend(targets.iter().map(|&unit| Value::Unit(unit)));
    }

    /// Returns whether the action, perhaps rewritten, goes ahead.
    #[inline(never)]
    fn will_act(&mut self, user: UnitId, offer: &mut Offer, manner: Manner, frame: FrameId) -> bool {
        let definition = &*self.rules.skills[offer.skill];
        self.describe_action(frame, offer, &offer.targets);
        let hits = self.hits(user, offer, definition);
        let details = self[frame].edit::<Action>();
        (details.hits, details.charging) = (hits, definition.charge.is_some() && manner != Manner::Charged);
        self.tell(user, Hook::WillAct, frame);
        let (HookEvent { skill, target, cancelled_by, .. }, Action { redirected, wasted, .. }) =
            (self[frame], *self[frame].get());
        if (cancelled_by.is_some() && !wasted) || !self.state.alive(user) {
            return false;
        }
        if let Some(skill) = skill.filter(|&skill| skill != offer.skill) {
            self.give_skill_script(user, skill);
            (*offer, self.scratch.option) = (self.offer(user, skill, manner.pays()), Value::Nothing);
            if self.report_failure(user, offer) {
                return false;
            }
            self.aim(user, offer, target.filter(|target| offer.targets.contains(target)));
        }
        // A script may aim the action at anyone, whatever its scope.
        if let Some(target) = target.filter(|_| redirected) {
            offer.targets = [target].into_iter().collect();
        }
        if wasted {
            self.pay(user, offer, manner);
        }
        !wasted
    }

    /// Counts an action as one of its user's turn.
    #[inline(always)]
    pub(super) fn count_action(&mut self, user: UnitId, id: SkillId, skill: &Skill) {
        let Some(turn) = self.state.course_mut().turn.as_mut().filter(|turn| turn.unit == user) else { return };
        turn.actions_taken += 1;
        turn.actions_left = turn.actions_left.saturating_sub(skill.ends_turn.into());
        if rarely(skill.moves) {
            turn.moved = true;
        } else if skill.ends_turn {
            turn.acted = true;
            if let Some(earlier) = turn.skill.replace(id) {
                self.owe_for(user, earlier);
            }
        }
    }

    #[inline(never)]
    pub(super) fn pay(&mut self, user: UnitId, offer: &Offer, manner: Manner) {
        for &(pool, cost) in offer.costs.iter().filter(|_| manner.pays()) {
            let mut why = self.why();
            why.step(Operation::Start, cost as f64, cost as f64, || self.describe_cost(offer.skill, pool));
            // A script may have taken HP since the skill was found affordable.
            let paid = if pool == PoolId::HP { cost.min(self.stored(user, pool) - 1).max(0) } else { cost } as f64;
            why.change(Operation::AtMost, paid, paid, || "all but the last HP".to_owned());
            self.because(Origin::Skill(offer.skill), |runner| runner.adjust(user, pool, paid, -1, Some(user), why));
        }
    }

    fn describe_cost(&self, skill: SkillId, pool: PoolId) -> String {
        match self.rules.skills[skill].costs.iter().find(|(paid, _)| *paid == pool) {
            Some(&(_, Count::Program(formula))) => format!("cost: {}", self.rules.programs[formula].shown()),
            _ => "cost".to_owned(),
        }
    }

    /// The targets that an event lists, and the option.
    pub(super) fn shown_aim(&self, offer: &Offer) -> (Vec<String>, Option<serde_json::Value>) {
        let targets = offer.targets.iter().filter(|_| !offer.scope.is_random()).map(|&unit| self.key(unit)).collect();
        (targets, offer.options.as_ref().map(|_| self.to_json(&self.scratch.option)))
    }

    /// Adds the units that its hits came to to `struck`.
    #[inline(always)]
    fn resolve(&mut self, user: UnitId, offer: &Offer, skill: &Skill, hits: u32, manner: Manner, struck: &mut Units) {
        let (random, reaction) = (offer.scope.is_random(), manner.is_reaction());
        if manner == Manner::Own {
            self.count_action(user, offer.skill, skill);
        }
        if rarely(reaction) {
            self.charge_for_events(hits as usize * skill.steps.len().max(1) * offer.targets.len());
        } else {
            self.state.orders_mut(user).last_skill = Some(offer.skill);
        }
        self.tally_use(offer.skill);
        self.report(|runner| {
            let (targets, option) = runner.shown_aim(offer);
            Happening::Action {
                unit: runner.key(user),
                skill: runner.skill_key(offer.skill),
                targets,
                reaction,
                option,
            }
        });
        if !offer.costs.is_empty() {
            self.pay(user, offer, manner);
        }
        let outer = std::mem::replace(&mut self.scratch.origin, Origin::Skill(offer.skill));
        let reachable = |runner: &Self, unit: UnitId| runner.is_in_reach(unit, offer.scope);

        for number in 1..hits + 1 {
            if !self.state.alive(user) {
                break;
            }
            let drawn;
            let targets = if rarely(random) {
                let left: Units = offer.targets.iter().copied().filter(|&unit| reachable(self, unit)).collect();
                drawn = (!left.is_empty()).then(|| self.pick_target(&left));
                drawn.as_slice()
            } else {
                &offer.targets[..]
            };
            for (index, &target) in targets.iter().enumerate() {
                if rarely(targets.len() > 1) {
                    self.mind_sweep(user, index + 1 == targets.len());
                }
                if reachable(self, target) {
                    let details = Hit { scope: offer.scope, number, accuracy: 100.0, ..Hit::default() };
                    let hit = hit_event(user, offer.skill, target, reaction, details);

                    if let Some(target) = self.hit(user, skill, hit).filter(|target| !struck.contains(target)) {
                        struck.push(target);
                    }
                }
            }
            if let Some(Sweep { felled_by: Some(source), .. }) = self.scratch.sweep.take() {
                self.clear_fallen(user, source);
                self.settle();
            }
        }
        if rarely(!skill.user_steps.is_empty()) && self.state.alive(user) {
            let hit =
                self.open(hit_event(user, offer.skill, user, reaction, Hit { scope: offer.scope, ..Hit::default() }));

            let outer = self.scratch.hit.replace(hit);
            self.run_steps(&skill.user_steps, user, user, hit);
            self.finish_hit(user, hit, outer);
        }
        self.scratch.origin = outer;
    }

    /// Before each target of an area hit. A user that falls to the last has no more to hit, and is cleared as usual.
    fn mind_sweep(&mut self, user: UnitId, is_last: bool) {
        let felled_by = self.scratch.sweep.and_then(|sweep| sweep.felled_by);
        self.scratch.sweep = (!is_last || felled_by.is_some()).then_some(Sweep { user, felled_by });
    }
}
