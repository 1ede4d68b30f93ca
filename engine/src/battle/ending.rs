//! Judging the battle, and ending it.

use super::{
    Condition, Details, Hold, HookEvent, Life, Phase, Role, Runner, Verdict, hook_event::Ending, removal::Slots,
};
use crate::{
    hook::Hook,
    ids::{Slot, TeamId},
    log::{EndReason, Happening, Outcome},
};

impl Runner<'_> {
    /// Lets scripts replace the fallen, and takes away those that vanish. Returns whether there was anything to do.
    fn mind_losses(&mut self) -> bool {
        let stamp = self.state.stamp();
        for unit in self.state.unit_ids() {
            let record = &self.state.units[unit];
            if record.life == Life::Fallen && self.rules.templates[record.template].vanishes {
                self.dismiss(unit, None);
            }
        }
        self.state.losses = false;
        self.broadcast(Hook::WillJudge, HookEvent::default());
        self.state.stamp() != stamp || !self.scratch.queue.is_empty() || self.scratch.ending.is_some()
    }

    pub(super) fn judge(&mut self) {
        if self.state.losses && self.mind_losses() {
            self.state.casualties = true;
            return;
        }
        let state = &self.state;
        let stands = |&team: &TeamId| {
            state
                .units
                .iter()
                .any(|unit| unit.team == team && unit.life != Life::Gone && unit.alive() != unit.derived.recounted)
        };
        let mut standing = state.team_ids().filter(stands);
        let winner = standing.next();
        if standing.next().is_some() || (winner.is_some() && state.teams.len() == 1) {
            return;
        }
        let frame = self.broadcast(Hook::WillEndBattle, HookEvent::about(None, Details::Ending(Ending { winner })));
        if self[frame].cancelled_by.is_none() {
            self.end_battle(self[frame].get::<Ending>().winner.map_or(Verdict::Draw, Verdict::Victory));
        }
    }

    #[inline(never)]
    pub(super) fn end_battle(&mut self, verdict: Verdict) {
        let course = self.state.course_mut();
        (course.verdict, course.turn) = (Some(verdict), None);
        self.state.phase = Phase::End;
        let winner = if let Verdict::Victory(team) = verdict { Some(team) } else { None };
        self.scratch.hearing_end = true;
        self.broadcast(Hook::BattleEnded, HookEvent::about(None, Details::Ending(Ending { winner })));
        self.scratch.hearing_end = false;
        let mut live: Slots =
            (0..self.state.instances.len()).map(Slot::from).filter(|&slot| self.state.instances[slot].live).collect();
        live.sort_unstable_by_key(|&slot| self.precedence(slot));
        let lasting = live
            .iter()
            .map(|&slot| &self.state.instances[slot])
            .filter(|instance| self.rules.effects[instance.effect].lasting);
        self.state.survivors = lasting.cloned().collect();
        live.into_iter().for_each(|slot| self.end_with_battle(slot));
        self.settle();
        self.scratch.queue.clear();
        self.tally_unfinished();
        self.state.unit_ids().for_each(|unit| self.state.orders_mut(unit).control = None);
        self.report(|runner| Happening::BattleEnded {
            outcome: verdict.outcome(runner.rules, &runner.state),
            ending: runner.state.course.ending.map(|name| runner.rules.text(name)),
        });
    }

    /// What its holder will still have in the next battle ends like the rest, but leaves a remnant that goes on shaping
    /// stats. Otherwise maximums would fall, and take the pools with them.
    fn end_with_battle(&mut self, slot: Slot) {
        let instance = &self.state.instances[slot];
        if !(instance.live
            && instance.is_status()
            && (instance.is_bound() || self.rules.effects[instance.effect].lasting))
        {
            return self.end(slot, EndReason::BattleEnded, None);
        }
        self.tally_uptime(slot);
        let instance = self.instance_mut(slot);
        (instance.role, instance.dormant) = (Role::Remnant, true);
        instance.conditions.clear();
        instance.conditions.push(Condition {
            hold: Hold::UntilRemoved,
            params: instance.params.clone(),
            stacks: instance.stacks,
        });
        self.announce_end(slot, EndReason::BattleEnded, None, true);
    }
}

impl Verdict {
    pub fn outcome(self, rules: &crate::rules::RuleTables, state: &super::State) -> Outcome {
        match self {
            Self::Victory(team) => Outcome::Victory(rules.text(state.teams[team].id)),
            Self::Draw => Outcome::Draw,
            Self::Stalemate => Outcome::Stalemate,
        }
    }
}
