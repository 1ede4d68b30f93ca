//! What keeps a battle waiting for a scene's animation.

use std::sync::Arc;

use godot::{classes::object::ConnectFlags, prelude::*};

#[derive(Default)]
pub struct Holds {
    counted: u64,
    /// Each awaited signal's connection owns a clone, which goes when it fires or its object is freed.
    awaited: Arc<()>,
}

impl Holds {
    pub fn add(&mut self) {
        self.counted += 1;
    }

    /// Returns whether there was one.
    pub fn remove(&mut self) -> bool {
        self.counted.checked_sub(1).map(|left| self.counted = left).is_some()
    }

    /// Returns whether there is such a signal.
    pub fn until(&mut self, signal: &Signal) -> bool {
        let exists = signal.object().is_some_and(|object| object.has_signal(&signal.name()));
        if exists {
            let mut token = Some(self.awaited.clone());
            let release = Callable::from_sync_fn("wait_for", move |_| drop(token.take()));
            signal.connect_flags(&release, ConnectFlags::ONE_SHOT);
        }
        exists
    }

    pub fn any(&self) -> bool {
        self.counted > 0 || Arc::strong_count(&self.awaited) > 1
    }
}
