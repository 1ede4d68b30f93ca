//! Each thread keeps its scratch space, and so its traces, for as long as their rules live.

use std::{
    cell::RefCell,
    sync::{Arc, Weak},
};

use super::Scratch;
use crate::rules::RuleTables;

/// Of all a thread's traces, in nodes and values. Past it, those of the rules longest unused give way to new rules'.
const BUDGET: usize = 2_000_000;
/// What a set of rules counts as besides its traces.
const OVERHEAD: usize = 2_000;

thread_local! {
    /// The latest used is last.
    static KEPT: RefCell<Vec<(Weak<RuleTables>, Scratch)>> = const { RefCell::new(Vec::new()) };
}

pub fn take(rules: &Arc<RuleTables>) -> Scratch {
    let found = KEPT.with_borrow_mut(|kept| {
        kept.iter().rposition(|(owner, _)| owner.as_ptr() == Arc::as_ptr(rules)).map(|index| kept.remove(index).1)
    });
    found.unwrap_or_else(|| {
        free_unused_traces();
        Scratch::default()
    })
}

pub fn put_back(rules: &Arc<RuleTables>, scratch: Scratch) {
    KEPT.with_borrow_mut(|kept| kept.push((Arc::downgrade(rules), scratch)));
}

/// Frees what this thread keeps for rules that have been dropped, and whatever else is past its budget.
pub fn free_unused_traces() {
    KEPT.with_borrow_mut(|kept| {
        kept.retain(|(owner, _)| owner.strong_count() > 0);
        let mut total = 0;
        let first_past = kept.iter().rposition(|(_, scratch)| {
            total += OVERHEAD + scratch.scripts.weight();
            total > BUDGET
        });
        kept.drain(..first_past.map_or(0, |index| index + 1));
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Battle, Packs, Rules, Setup};

    fn weights_after_playing(all: &[Rules]) -> Vec<usize> {
        all.iter().for_each(|rules| _ = Battle::new(rules, &Setup::default()).unwrap().advance());
        KEPT.with_borrow(|kept| kept.iter().map(|(_, scratch)| scratch.scripts.weight()).collect())
    }

    #[test]
    fn every_live_set_of_rules_keeps_its_traces_and_no_dropped_one_does() {
        let mut all: Vec<_> = (0..8).map(|_| Packs::new().add_built_in("skirmish").load().unwrap()).collect();
        let weights = weights_after_playing(&all);
        assert!(weights.len() == 8 && !weights.contains(&0), "{weights:?}");
        all.truncate(3);
        free_unused_traces();
        assert_eq!(weights_after_playing(&[]), weights[..3]);
    }
}
