//! What a command may name besides a target, such as a card or a tile. Menus, hosts and the AI all use this one list.

use super::{Offer, Runner, Units};
use crate::{ids::UnitId, rules::OptionList, value::Value};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub all: Vec<Value>,
    /// Once this is set, the offer's targets are those that it reaches.
    pub chosen: Option<Value>,
}

impl Runner<'_> {
    pub(super) fn list_options(&mut self, user: UnitId, list: &OptionList) -> Box<Options> {
        let list = match *list {
            OptionList::Fixed(ref list) => list.clone(),
            OptionList::Program(program) => self.evaluate(program, user, user).map_or(Value::Nothing, |result| {
                let list = self.value(result);
                match list.check_size() {
                    Err(refusal) => self.fault(program, (0, 0), refusal.into_message()),
                    Ok(()) if matches!(list, Value::List(_)) => return list,
                    Ok(()) => self.wrong_result(program, "a list", result),
                }
                Value::Nothing
            }),
        };
        Box::new(Options::of(&list))
    }

    /// Runs `job` with `option` as the one that formulas and scripts read.
    pub(super) fn considering<T>(&mut self, option: &Value, job: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scratch.option, option.clone());
        let result = job(self);
        self.scratch.option = outer;
        result
    }

    /// Those of the offer's targets that its skill reaches with `option`.
    pub fn reached_with(&mut self, user: UnitId, offer: &Offer, option: &Value) -> Units {
        let Some(filter) = self.rules.skills[offer.skill].reaches else { return offer.targets.clone() };
        self.considering(option, |runner| {
            offer.targets.iter().copied().filter(|&target| runner.holds(filter, user, target)).collect()
        })
    }

    /// A charged area can be aimed where nobody is yet.
    pub(super) fn aims_ahead(&self, offer: &Offer) -> bool {
        offer.options.is_some() && offer.scope.is_area() && self.rules.skills[offer.skill].charge.is_some()
    }

    /// Drops the targets that a skill does not reach; or if it has options, those that reach nobody.
    pub(super) fn apply_reach(&mut self, user: UnitId, offer: &mut Offer) {
        if self.aims_ahead(offer) {
            return;
        }
        let Some(mut options) = offer.options.take() else {
            return offer.targets = self.reached_with(user, offer, &Value::Nothing);
        };
        if let Some(filter) = self.rules.skills[offer.skill].reaches {
            options.all.retain(|option| {
                self.considering(option, |runner| {
                    offer.targets.iter().any(|&target| runner.holds(filter, user, target))
                })
            });
        }
        offer.options = Some(options);
    }

    /// The option that `named` stands for. A host names a unit by its id.
    pub(super) fn find_option(&self, offer: &Offer, named: &Value) -> Option<Value> {
        let all = &offer.options.as_ref()?.all;
        all.iter()
            .find(|option| *option == named)
            .or_else(|| {
                let named = self.to_json(named);
                all.iter().find(|option| self.to_json(option) == named)
            })
            .cloned()
    }

    pub(super) fn choose_option(&mut self, user: UnitId, offer: &mut Offer, option: Value) {
        offer.targets = self.reached_with(user, offer, &option);
        offer.options.get_or_insert_default().chosen = Some(option);
    }

    /// The offer's option. If none has been chosen one is drawn, of those that reach `target` if any does.
    #[cold]
    pub(super) fn settle_option(&mut self, user: UnitId, offer: &mut Offer, target: Option<UnitId>) -> Value {
        let Some(Options { all, chosen }) = offer.options.as_deref() else { return Value::Nothing };
        if let Some(chosen) = chosen {
            return chosen.clone();
        }
        let reaches =
            |option: &&Value| target.is_none_or(|target| self.reached_with(user, offer, option).contains(&target));
        let fitting: Vec<_> = all.iter().filter(reaches).collect();
        let fitting = if fitting.is_empty() { all.iter().collect() } else { fitting };
        let option =
            fitting[self.pick("option", fitting.len(), |runner, index| runner.to_json(fitting[index]))].clone();
        self.choose_option(user, offer, option.clone());
        option
    }
}

impl Options {
    /// `()` stands for no option, so it cannot be one.
    pub fn of(list: &Value) -> Self {
        Self { all: list.items().iter().filter(|option| **option != Value::Nothing).cloned().collect(), chosen: None }
    }
}
