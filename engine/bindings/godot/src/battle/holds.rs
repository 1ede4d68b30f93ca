//! What keeps a battle waiting for a scene's animation.

use std::sync::{Arc, Weak};

use godot::{
    classes::{Tween, object::ConnectFlags},
    prelude::*,
};

#[derive(Default)]
pub struct Holds {
    counted: u64,
    /// Those of earlier battles, whose `resume` may still come.
    dropped: u64,
    /// The connection to each awaited signal owns the token, until it fires or its object is freed.
    awaited: Vec<(Weak<()>, InstanceId)>,
}

impl Holds {
    pub fn add(&mut self) {
        self.counted += 1;
    }

    /// Returns whether there was one.
    pub fn remove(&mut self) -> bool {
        let count = if self.counted > 0 { &mut self.counted } else { &mut self.dropped };
        count.checked_sub(1).map(|left| *count = left).is_some()
    }

    pub fn clear(&mut self) {
        self.dropped += std::mem::take(&mut self.counted);
        self.awaited.clear();
    }

    /// Returns whether there is such a signal.
    pub fn until(&mut self, signal: &Signal) -> bool {
        let Some(object) = signal.object().filter(|object| object.has_signal(&signal.name())) else { return false };
        let token = Arc::new(());
        self.awaited.push((Arc::downgrade(&token), object.instance_id()));
        let mut token = Some(token);
        signal.connect_flags(&Callable::from_sync_fn("wait_for", move |_| drop(token.take())), ConnectFlags::ONE_SHOT);
        true
    }

    pub fn any(&mut self) -> bool {
        // A killed tween never finishes, and lives for as long as a variable holds it.
        let is_killed = |id| Gd::<Tween>::try_from_instance_id(id).is_ok_and(|tween| !tween.clone().is_valid());
        self.awaited.retain(|(token, id)| token.strong_count() > 0 && !is_killed(*id));
        self.counted > 0 || !self.awaited.is_empty()
    }
}
