//! A checksum of each turn's events.

use crate::{
    log::{Event, Happening},
    pack::Fnv,
};

/// A turn here is everything from its beginning to the next one's.
#[derive(Clone, Debug)]
pub struct Checksums {
    /// The turns begun when recording began.
    pub first_turn: u32,
    sums: Vec<Fnv>,
}

impl Checksums {
    pub fn from_turn(first_turn: u32) -> Self {
        Self { first_turn, sums: vec![Fnv::default()] }
    }

    /// Leaves out what may differ while the battle is the same: explanations, and where a failing script lies.
    pub fn add(&mut self, events: &[Event]) {
        for event in events {
            let index = (event.turn - self.first_turn) as usize;
            self.sums.resize(self.sums.len().max(index + 1), Fnv::default());
            let kind = if let Happening::Fault { .. } = event.kind { None } else { Some(&event.kind) };
            self.sums[index].text(&serde_json::to_string(&(event.tick, kind, &event.cause)).unwrap_or_default());
        }
    }

    /// Turns seen; the last may be unfinished.
    pub fn len(&self) -> usize {
        self.sums.len()
    }

    pub fn get(&self, index: usize) -> Option<String> {
        self.sums.get(index).map(|sum| format!("{:08x}", (sum.0 ^ (sum.0 >> 32)) as u32))
    }
}
