//! What the searching AI has learnt of each encounter. It follows from the rules alone, so it is kept with them.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use crate::ids::{EncounterId, Word};

/// From one team's side.
#[derive(Debug, Default)]
pub struct Lesson {
    /// What each feature of a position is worth. One past the end is worth nothing.
    pub weights: Vec<f64>,
    /// How far battles ended from where their positions pointed.
    pub spread: f64,
    pub steps_a_turn: u64,
}

type Place = Arc<OnceLock<Arc<Lesson>>>;

#[derive(Clone, Default)]
pub struct Lessons(Arc<Mutex<HashMap<(EncounterId, Word), Place>>>);

impl Lessons {
    /// Threads that want the same one wait for the first to learn it.
    pub fn get(&self, encounter: EncounterId, team: Word, learn: impl FnOnce() -> Lesson) -> Arc<Lesson> {
        let place = self.0.lock().unwrap_or_else(PoisonError::into_inner).entry((encounter, team)).or_default().clone();
        place.get_or_init(|| Arc::new(learn())).clone()
    }
}
