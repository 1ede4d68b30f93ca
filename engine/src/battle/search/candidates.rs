//! The commands that a unit could give.

use crate::{
    battle::{Control, Plan, Runner},
    ids::UnitId,
    value::Value,
};

fn is_same(one: &Plan, other: &Plan) -> bool {
    (one.skill, one.target, &one.option) == (other.skill, other.target, &other.option)
}

impl Runner<'_> {
    /// Every legal one, waiting included. The first is one that the unit's written rules would give.
    pub(super) fn candidates(&mut self, unit: UnitId) -> Vec<Plan> {
        let mut plans = Vec::new();
        for &skill in self.known_skills(unit).iter() {
            let offer = self.offer(unit, skill, true);
            let options = offer.options.as_ref().map_or(&[Value::Nothing][..], |options| &options.all);
            for option in options.iter().filter(|_| offer.barred.is_none()) {
                let plan = |target| Plan { skill: Some(skill), target, option: option.clone(), ..Default::default() };
                match offer.scope.is_chosen() {
                    false => plans.push(plan(None)),
                    true if offer.options.is_none() => plans.extend(offer.targets.iter().copied().map(Some).map(plan)),
                    true => plans.extend(self.reached_with(unit, &offer, option).into_iter().map(Some).map(plan)),
                }
            }
        }
        plans.push(Plan::default());
        let usual = self.usual_plan(unit);
        // A script may name a skill that is barred, or leave its target to be drawn.
        let place = plans.iter().position(|plan| is_same(plan, &usual));
        let place = place.or_else(|| plans.iter().position(|plan| plan.skill == usual.skill));
        plans[..=place.unwrap_or(0)].rotate_right(1);
        plans
    }

    fn usual_plan(&mut self, unit: UnitId) -> Plan {
        self.state.orders_mut(unit).forget_latest_command();
        match self.ask_who_chooses(unit) {
            Control::Script => self.state.orders_mut(unit).plan.take().map(|plan| *plan).unwrap_or_default(),
            _ => self.ai_plan(unit),
        }
    }
}
