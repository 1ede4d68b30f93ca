//! Using a skill: the action, its hits, and what each hit does.

use super::{
    Attempt, DamageOrHealing, Details, HookEvent, Life, Offer, Origin, Runner, Sweep, Units, Why,
    hook_event::{Action, Hit},
};
use crate::{
    hook::{Hook, HookSet},
    ids::*,
    log::{Happening, Operation},
    rules::{Amount, Formula, Skill, SkillStep},
    spec::Recipient,
    value::Value,
};

/// How often one hit can be re-aimed.
const REDIRECTS: usize = 8;

/// How an action came about.
#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// Chosen by or for the user, and paid for.
    Own,
    /// Queued by a script.
    Reaction { pay: bool },
}

#[inline]
fn hit_event(user: UnitId, skill: SkillId, target: UnitId, reaction: bool, details: Hit) -> HookEvent {
    HookEvent { source: Some(user), skill: Some(skill), reaction, ..HookEvent::about(target, Details::Hit(details)) }
}

impl Runner<'_> {
    #[inline]
    pub(super) fn pick_target(&mut self, targets: &[UnitId]) -> UnitId {
        targets[self.pick("target", targets.len(), |runner, index| runner.key(targets[index]).into())]
    }

    #[inline(always)]
    fn report_failure(&mut self, user: UnitId, offer: &Offer) -> bool {
        let Some(bar) = &offer.barred else { return false };
        self.report(|runner| Happening::ActionFailed {
            unit: runner.key(user),
            skill: runner.skill_key(offer.skill),
            reason: runner.describe_bar(bar),
        });
        true
    }

    /// The units that an action sets out to hit. With no `target`, a chosen one is drawn.
    #[inline(always)]
    fn aim(&mut self, offer: &mut Offer, target: Option<UnitId>) {
        if offer.scope.is_chosen() && target.is_none_or(|target| offer.targets[..] != [target]) {
            let target = target.unwrap_or_else(|| self.pick_target(&offer.targets));
            offer.targets.truncate(1);
            offer.targets[0] = target;
        }
    }

    /// As [`Self::act`], for a skill that the user need not know.
    pub fn attempt(&mut self, user: UnitId, skill: SkillId, target: Option<UnitId>, manner: Manner) {
        self.give_skill_script(user, skill);
        let mut offer = self.aimed_offer(user, skill, target, manner != Manner::Reaction { pay: false });
        self.act(user, &mut offer, target, manner);
    }

    /// Resolves an action, or reports why it fails.
    pub fn act(&mut self, user: UnitId, offer: &mut Offer, target: Option<UnitId>, manner: Manner) {
        if self.report_failure(user, offer) {
            return;
        }
        self.aim(offer, target);
        let (pay, reaction) = (manner != Manner::Reaction { pay: false }, manner != Manner::Own);
        let heard = self.hears(user, Hook::WillAct);
        let mut frame = heard.then(|| self.open_action(user, reaction));
        if frame.is_none_or(|frame| self.will_act(user, offer, pay, frame)) {
            let hits =
                frame.map_or(self.rules.skills[offer.skill].hits.into(), |frame| self.allowed_hits(offer, frame));
            let mut struck = Units::new();
            self.resolve(user, offer, hits, pay, reaction, &mut struck);
            // The action itself may have brought in the battle's first listener.
            if self.hears(user, Hook::DidAct) {
                let done = frame.unwrap_or_else(|| self.open_action(user, reaction));
                self.describe_action(done, offer, &struck);
                self[done].edit::<Action>().hits = hits;
                self.tell(user, Hook::DidAct, done);
                frame = Some(done);
            }
        }
        frame.into_iter().for_each(|frame| self.close(frame));
    }

    /// The hits that the will-handlers ask for, as far as the limit goes.
    fn allowed_hits(&self, offer: &Offer, frame: FrameId) -> u32 {
        let steps = self.rules.skills[offer.skill].steps.len().max(1) as u32;
        self[frame].get::<Action>().hits.min(u32::from(crate::limits::HITS) / steps)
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
    fn will_act(&mut self, user: UnitId, offer: &mut Offer, pay: bool, frame: FrameId) -> bool {
        self.describe_action(frame, offer, &offer.targets);
        self[frame].edit::<Action>().hits = self.rules.skills[offer.skill].hits.into();

        self.tell(user, Hook::WillAct, frame);
        let (HookEvent { skill, target, cancelled_by, .. }, redirected) =
            (self[frame], self[frame].get::<Action>().redirected);
        if cancelled_by.is_some() || !self.state.alive(user) {
            return false;
        }
        if let Some(skill) = skill.filter(|&skill| skill != offer.skill) {
            self.give_skill_script(user, skill);
            *offer = self.offer(user, skill, pay);
            if self.report_failure(user, offer) {
                return false;
            }
            self.aim(offer, target.filter(|target| offer.targets.contains(target)));
        }
        // A script may aim the action at anyone, whatever its scope.
        if let Some(target) = target.filter(|_| redirected) {
            offer.targets = [target].into_iter().collect();
        }
        true
    }

    /// Adds the units that its hits came to to `struck`.
    #[inline(always)]
    fn resolve(&mut self, user: UnitId, offer: &Offer, hits: u32, pay: bool, reaction: bool, struck: &mut Units) {
        let (skill, random) = (&*self.rules.skills[offer.skill], offer.scope.is_random());
        if let Some(turn) = self.state.course_mut().turn.as_mut().filter(|turn| turn.unit == user && !reaction) {
            (turn.acted, turn.skill) = (true, Some(offer.skill));
        }
        if reaction {
            self.charge_for_events(hits as usize * skill.steps.len().max(1) * offer.targets.len());
        } else {
            self.state.orders_mut(user).last_skill = Some(offer.skill);
        }
        self.tally_use(offer.skill);
        self.report(|runner| {
            let targets = offer.targets.iter().filter(|_| !random).map(|&unit| runner.key(unit)).collect();
            Happening::Action { unit: runner.key(user), skill: runner.skill_key(offer.skill), targets, reaction }
        });
        let outer = std::mem::replace(&mut self.scratch.origin, Origin::Skill(offer.skill));
        for &(pool, cost) in offer.costs.iter().filter(|_| pay) {
            let mut why = self.why();
            why.step(Operation::Start, cost as f64, cost as f64, || "cost".to_owned());
            // A script may have taken HP since the skill was found affordable.
            let paid = if pool == PoolId::HP { cost.min(self.stored(user, pool) - 1).max(0) } else { cost } as f64;
            why.change(Operation::AtMost, paid, paid, || "all but the last HP".to_owned());
            self.adjust(user, pool, paid, -1, Some(user), why);
        }
        let reachable = |runner: &Self, unit: UnitId| match runner.state.units[unit].life {
            Life::Alive => true,
            life => life == Life::Fallen && offer.scope.reaches_fallen(),
        };
        for number in 1..hits + 1 {
            if !self.state.alive(user) {
                break;
            }
            let drawn;
            let targets = if random {
                let left: Units = offer.targets.iter().copied().filter(|&unit| reachable(self, unit)).collect();
                drawn = (!left.is_empty()).then(|| self.pick_target(&left));
                drawn.as_slice()
            } else {
                &offer.targets[..]
            };
            for (index, &target) in targets.iter().enumerate() {
                if targets.len() > 1 {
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
        if !skill.user_steps.is_empty() && self.state.alive(user) {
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

    /// One hit of a skill, outside any action. Returns the unit that it came to.
    pub fn strike(&mut self, user: UnitId, skill: SkillId, target: UnitId) -> Option<UnitId> {
        if !self.state.alive(target) {
            return None;
        }
        let hit = hit_event(user, skill, target, true, Hit { number: 1, accuracy: 100.0, ..Hit::default() });

        self.give_skill_script(user, skill);
        self.because(Origin::Skill(skill), |runner| runner.hit(user, &runner.rules.skills[skill], hit))
    }

    /// Finishes the fall of the current hit's target, and closes it.
    #[inline(always)]
    fn finish_hit(&mut self, user: UnitId, hit: FrameId, outer: Option<FrameId>) {
        if let Some(target) = self[hit].target.filter(|&target| self.state.units[target].life == Life::Falling) {
            self.finish_fall(target, Some(user));
        }
        self.scratch.hit = outer;
        self.close(hit);
        self.settle();
    }

    /// Returns the unit that the hit came to, unless it was cancelled.
    #[inline(always)]
    fn hit(&mut self, user: UnitId, skill: &Skill, event: HookEvent) -> Option<UnitId> {
        let hit = self.open_for(Origin::Skill(event.skill?), event);
        let certain = matches!((skill.accuracy, skill.critical), (Formula::Constant(100.0), Formula::Constant(0.0)));
        let contested = !certain || self.heard(HookSet::of(Hook::WillTakeHit) | HookSet::of(Hook::WillDealHit));
        let outer = self.scratch.hit.replace(hit);
        let (target, lands) = if contested { self.contest(user, skill, hit) } else { (event.target, true) };
        if let Some(target) = target.filter(|_| lands) {
            self.mark_hit(target, hit);
            self.run_steps(&skill.steps, user, target, hit);
            self.tell(user, Hook::DidDealHit, hit);
            self.tell(target, Hook::DidTakeHit, hit);
        }
        self.finish_hit(user, hit, outer);
        target
    }

    /// The will-hit hooks and the rolls. Returns the hit's target, unless it was cancelled, and whether it lands.
    #[inline(never)]
    fn contest(&mut self, user: UnitId, skill: &Skill, hit: FrameId) -> (Option<UnitId>, bool) {
        let mut why = self.why();
        let Some(target) = self.will_hit(user, skill, hit, &mut why) else { return (None, false) };
        let &Hit { accuracy, critical_chance, .. } = self[hit].get();
        let lands = self.chance("accuracy", accuracy, true, &mut why);
        if lands {
            self[hit].edit::<Hit>().critical = self.chance("critical", critical_chance, false, &mut Why(None));
        } else {
            self.report_with(why, |runner| Happening::Missed {
                source: runner.key(user),
                target: runner.key(target),
                skill: runner.rules.text(skill.id),
            });
            self.tell(target, Hook::DidEvade, hit);
        }
        (Some(target), lands)
    }

    /// Finds the hit's target and its chances. The target's side goes first, so the attacker's hooks see the real target.
    #[inline(always)]
    fn will_hit(&mut self, user: UnitId, skill: &Skill, hit: FrameId, why: &mut Why) -> Option<UnitId> {
        let mut attacker_told = false;
        for _ in 0..REDIRECTS {
            let target = self[hit].target?;
            self[hit].edit::<Hit>().accuracy = self.calculate(skill.accuracy, user, target, why)?;
            self[hit].edit::<Hit>().critical_chance = self.calculate(skill.critical, user, target, &mut Why(None))?;
            std::mem::swap(why, &mut self.scratch.frames[hit].why);
            self.tell(target, Hook::WillTakeHit, hit);
            if !self[hit].halted && !std::mem::replace(&mut attacker_told, true) {
                self.tell(user, Hook::WillDealHit, hit);
            }
            std::mem::swap(why, &mut self.scratch.frames[hit].why);
            if self[hit].cancelled_by.is_some() {
                return None;
            }
            if !std::mem::take(&mut self[hit].halted) {
                return Some(target);
            }
            if self.state.units[target].life == Life::Falling {
                self.finish_fall(target, Some(user));
            }
            *why = self.why();
        }
        self[hit].target
    }

    /// A will-handler's new accuracy for a hit.
    pub fn set_accuracy(&mut self, hit: FrameId, accuracy: f64) {
        self[hit].edit::<Hit>().accuracy = accuracy;
        let mut why = std::mem::take(&mut self.scratch.frames[hit].why);
        self.note_script_step(&mut why, Operation::Set, accuracy);
        self.scratch.frames[hit].why = why;
    }

    /// Points a hit in flight at another living unit. Later handlers of the old target do not hear it.
    pub fn redirect_hit(&mut self, hit: FrameId, to: UnitId) {
        let HookEvent { target: Some(from), skill: Some(skill), halted: false, .. } = self[hit] else { return };
        if from != to && self.state.alive(to) {
            (self[hit].target, self[hit].edit::<Hit>().redirected, self[hit].halted) = (Some(to), true, true);
            self.report(|runner| Happening::Redirected {
                skill: runner.skill_key(skill),
                from: runner.key(from),
                to: runner.key(to),
            });
        }
    }

    #[inline(never)]
    fn run_steps(&mut self, steps: &[SkillStep], user: UnitId, target: UnitId, hit: FrameId) {
        for step in steps {
            if self.explaining() {
                self.run_explained_step(step, user, target, hit);
            } else {
                self.run_step(step, user, target, hit, Why(None));
            }
        }
    }

    #[inline(never)]
    fn run_explained_step(&mut self, step: &SkillStep, user: UnitId, target: UnitId, hit: FrameId) {
        self.run_step(step, user, target, hit, self.why());
    }

    #[inline(always)]
    fn run_step(&mut self, step: &SkillStep, user: UnitId, target: UnitId, hit: FrameId, mut why: Why) -> Option<()> {
        let source = Some(user);
        let incoming = |amount: &Amount| DamageOrHealing {
            source,
            target,
            pool: amount.pool,
            variance: amount.variance,
            hit: Some(hit),
            ..Default::default()
        };
        match step {
            SkillStep::Damage { amount, element, drain } => {
                let value = self.calculate(amount.formula, user, target, &mut why)?;
                let &Hit { element: imbued, critical, .. } = self[hit].get();
                let lost = self.damage(
                    &DamageOrHealing { element: imbued.or(*element), critical, ..incoming(amount) },
                    value,
                    why,
                );
                self[hit].edit::<Hit>().damage += lost;

                if *drain > 0.0 && lost > 0.0 {
                    let mut why = self.why();
                    why.step(Operation::Start, lost, lost, || "damage dealt".to_owned());
                    why.step(Operation::Multiply, *drain, lost * drain, || "drain".to_owned());
                    self.heal(&DamageOrHealing { target: user, variance: 0.0, ..incoming(amount) }, lost * drain, why);
                }
            }
            SkillStep::Heal(amount) => {
                let value = self.calculate(amount.formula, user, target, &mut why)?;
                self.heal(&incoming(amount), value, why);
            }
            SkillStep::Gain(amount) | SkillStep::Lose(amount) | SkillStep::Revive(amount) => {
                let value = self.calculate(amount.formula, user, target, &mut why)?;
                let value = self.varied(value, amount.variance, &mut why);
                match step {
                    SkillStep::Revive(_) => self.queue_revive(target, value, source),
                    _ => {
                        _ = self.adjust(
                            target,
                            amount.pool,
                            value,
                            if matches!(step, SkillStep::Gain(_)) { 1 } else { -1 },
                            source,
                            why,
                        )
                    }
                }
            }
            SkillStep::Apply { apply, chance, to } => {
                let chance = self.calculate(*chance, user, target, &mut Why(None))?;
                let unit = &self.state.units[target];
                let holder = match to {
                    Recipient::Target => Holder::Unit(target),
                    Recipient::Position => Holder::Position(unit.team, unit.rank),
                    Recipient::Team => Holder::Team(unit.team),
                    Recipient::Field => Holder::Field,
                };
                self.apply(apply, &Attempt { chance, hit: Some(hit), ..Attempt::on(holder, source) });
            }
            SkillStep::Remove(selector) => _ = self.cure_all(Holder::Unit(target), *selector, source),
            SkillStep::Run(program) => _ = self.evaluate(*program, user, target),
        }
        Some(())
    }
}
