//! The rules and battles that a server keeps between requests.

use std::collections::HashMap;

use super::Failure;
use crate::{Battle, Reason, Rules, battle::free_unused_traces};

/// Handles are text, since some languages read every JSON number as a float. None is ever reused.
#[derive(Debug, Default)]
pub struct Handles {
    rules: HashMap<String, Rules>,
    battles: HashMap<String, Kept>,
    issued: u64,
}

#[derive(Clone, Debug)]
pub struct Kept {
    pub battle: Battle,
    /// Of the last line given, so that headings do not depend on how the inputs are split into requests.
    pub narrated_tick: f64,
}

fn unknown(what: &str, handle: &str) -> Failure {
    let message = format!("`{handle}` is not the handle of {what}, or it has been released");
    Failure::invalid(Reason::unknown("handle", handle, message))
}

impl Handles {
    fn issue(&mut self, kind: &str) -> String {
        self.issued += 1;
        format!("{kind}-{}", self.issued)
    }

    pub fn keep_rules(&mut self, rules: Rules) -> String {
        let handle = self.issue("rules");
        self.rules.insert(handle.clone(), rules);
        handle
    }

    pub fn keep_battle(&mut self, battle: Battle) -> String {
        self.keep(Kept { narrated_tick: battle.state.shown().tick(&battle.rules.0), battle })
    }

    pub fn keep(&mut self, battle: Kept) -> String {
        let handle = self.issue("battle");
        self.battles.insert(handle.clone(), battle);
        handle
    }

    pub fn rules(&self, handle: &str) -> Result<&Rules, Failure> {
        self.rules.get(handle).ok_or_else(|| unknown("any rules", handle))
    }

    pub fn battle(&self, handle: &str) -> Result<&Battle, Failure> {
        Ok(&self.kept(handle)?.battle)
    }

    pub fn kept(&self, handle: &str) -> Result<&Kept, Failure> {
        self.battles.get(handle).ok_or_else(|| unknown("a battle", handle))
    }

    /// Runs `job` on a copy of a battle, which takes its place only if all went well.
    pub fn change<T>(&mut self, handle: &str, job: impl FnOnce(&mut Kept) -> Result<T, Failure>) -> Result<T, Failure> {
        let kept = self.battles.get_mut(handle).ok_or_else(|| unknown("a battle", handle))?;
        let mut copy = kept.clone();
        let result = job(&mut copy)?;
        *kept = copy;
        Ok(result)
    }

    pub fn release(&mut self, handle: &str) -> Result<(), Failure> {
        let found = self.rules.remove(handle).is_some() || self.battles.remove(handle).is_some();
        free_unused_traces();
        found.then_some(()).ok_or_else(|| unknown("anything", handle))
    }
}
