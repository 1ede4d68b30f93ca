//! One hit: finding its target, and rolling to land.

use super::{Details, HookEvent, Life, Origin, Runner, Why, hook_event::Hit};
use crate::{
    hook::{Hook, HookSet},
    ids::*,
    log::{Happening, Operation},
    rules::{Formula, Skill},
};

/// How often one hit can be re-aimed.
const REDIRECTS: usize = 8;

#[inline]
pub(super) fn hit_event(user: UnitId, skill: SkillId, target: UnitId, reaction: bool, details: Hit) -> HookEvent {
    HookEvent { source: Some(user), skill: Some(skill), reaction, ..HookEvent::about(target, Details::Hit(details)) }
}

impl Runner<'_> {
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
    pub(super) fn finish_hit(&mut self, user: UnitId, hit: FrameId, outer: Option<FrameId>) {
        if !self.scratch.ignored.is_empty() {
            self.stop_ignoring(hit);
        }
        if let Some(target) = self[hit].target.filter(|&target| self.state.units[target].life == Life::Falling) {
            self.finish_fall(target, Some(user));
        }
        self.scratch.hit = outer;
        self.close(hit);
        self.settle();
    }

    /// Returns the unit that the hit came to, unless it was cancelled.
    #[inline(always)]
    pub(super) fn hit(&mut self, user: UnitId, skill: &Skill, event: HookEvent) -> Option<UnitId> {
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

    /// Stops an instance's hooks until a hit in flight is over.
    pub fn ignore_for(&mut self, slot: Slot, hit: FrameId) {
        if !std::mem::replace(&mut self.instance_mut(slot).ignored, true) {
            self.scratch.ignored.push((hit, slot));
        }
    }

    #[cold]
    fn stop_ignoring(&mut self, hit: FrameId) {
        while let Some(index) = self.scratch.ignored.iter().position(|&(until, _)| until >= hit) {
            let (_, slot) = self.scratch.ignored.remove(index);
            self.instance_mut(slot).ignored = false;
        }
    }
}
