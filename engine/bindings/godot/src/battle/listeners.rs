//! Which signals are connected, so that an event that nobody hears is never made into a dictionary.

use std::mem::{Discriminant, discriminant};

use engine::Happening;
use godot::prelude::*;

/// One of the node's signals.
pub struct Outlet {
    name: StringName,
    is_connected: bool,
    /// The value of [`Listeners::epoch`] when that was so.
    checked: u64,
}

impl Outlet {
    fn new(name: &str) -> Self {
        Self { name: name.into(), is_connected: false, checked: 0 }
    }

    fn if_connected(&mut self, node: &Gd<Node>, epoch: u64) -> Option<StringName> {
        // One that has since been disconnected costs a dictionary, and no more.
        if !self.is_connected && std::mem::replace(&mut self.checked, epoch) != epoch {
            self.is_connected = !node.get_signal_connection_list(&self.name).is_empty();
        }
        self.is_connected.then(|| self.name.clone())
    }
}

pub struct Listeners {
    /// Goes up whenever the game's scripts may have run, and so have connected something.
    epoch: u64,
    narrated: Outlet,
    any_event: Outlet,
    kinds: Vec<(Discriminant<Happening>, Outlet)>,
}

impl Default for Listeners {
    fn default() -> Self {
        Self {
            epoch: 1,
            narrated: Outlet::new("narrated"),
            any_event: Outlet::new("event_happened"),
            kinds: Vec::new(),
        }
    }
}

impl Listeners {
    pub fn scripts_have_run(&mut self) {
        self.epoch += 1;
    }

    pub fn of_lines(&mut self, node: &Gd<Node>) -> Option<StringName> {
        self.narrated.if_connected(node, self.epoch)
    }

    /// The connected signals of an event, in the order that they are sent.
    pub fn of_event(&mut self, node: &Gd<Node>, kind: &Happening) -> [Option<StringName>; 2] {
        let place = self.kinds.iter().position(|(known, _)| *known == discriminant(kind)).unwrap_or_else(|| {
            let written = serde_json::to_value(kind).unwrap_or_default();
            self.kinds.push((discriminant(kind), Outlet::new(written["type"].as_str().unwrap_or_default())));
            self.kinds.len() - 1
        });
        [&mut self.any_event, &mut self.kinds[place].1].map(|outlet| outlet.if_connected(node, self.epoch))
    }
}
