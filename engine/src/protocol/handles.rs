//! The rules and battles that a server keeps between requests.

use std::collections::HashMap;

use super::{Failure, Hosted};
use crate::{Battle, Reason, Rules, battle::free_unused_traces};

/// Handles are text, since some languages read every JSON number as a float. None is ever reused.
#[derive(Debug, Default)]
pub struct Handles {
    rules: HashMap<String, Rules>,
    battles: HashMap<String, Hosted>,
    issued: u64,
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

    pub fn keep_battle(&mut self, battle: Hosted) -> String {
        let handle = self.issue("battle");
        self.battles.insert(handle.clone(), battle);
        handle
    }

    pub fn rules(&self, handle: &str) -> Result<&Rules, Failure> {
        self.rules.get(handle).ok_or_else(|| unknown("any rules", handle))
    }

    pub fn battle(&self, handle: &str) -> Result<&Battle, Failure> {
        Ok(self.hosted(handle)?.battle())
    }

    pub fn hosted(&self, handle: &str) -> Result<&Hosted, Failure> {
        self.battles.get(handle).ok_or_else(|| unknown("a battle", handle))
    }

    pub fn hosted_mut(&mut self, handle: &str) -> Result<&mut Hosted, Failure> {
        self.battles.get_mut(handle).ok_or_else(|| unknown("a battle", handle))
    }

    pub fn release(&mut self, handle: &str) -> Result<(), Failure> {
        let found = self.rules.remove(handle).is_some() || self.battles.remove(handle).is_some();
        free_unused_traces();
        found.then_some(()).ok_or_else(|| unknown("anything", handle))
    }
}
