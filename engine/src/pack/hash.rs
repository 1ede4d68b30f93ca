//! The content hash. Replays store it, so it is 64-bit FNV-1a over a fixed encoding and not `std`'s hasher.

use crate::yaml::{Node, Value};

pub fn content<'a>(document: &Node, scripts: impl Iterator<Item = &'a str>) -> u64 {
    let mut hash = Fnv::default();
    hash.node(document);
    scripts.for_each(|script| hash.text(script));

    hash.0
}

#[derive(Clone, Debug)]
pub struct Fnv(pub u64);

impl Default for Fnv {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Fnv {
    fn bytes(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    }

    pub fn tagged(&mut self, tag: u8, number: u64) {
        self.bytes(&[tag]);
        self.bytes(&number.to_le_bytes());
    }

    pub fn text(&mut self, text: &str) {
        self.tagged(b't', text.len() as u64);
        self.bytes(text.as_bytes());
    }

    fn node(&mut self, node: &Node) {
        match &node.value {
            Value::Null => self.tagged(b'n', 0),
            Value::Bool(value) => self.tagged(b'b', u64::from(*value)),
            Value::Int(number) => self.tagged(b'#', (*number as f64).to_bits()),
            Value::Float(number) => self.tagged(b'#', number.to_bits()),
            Value::Text(text) => self.text(text),
            Value::List(items) => {
                self.tagged(b'[', items.len() as u64);
                items.iter().for_each(|item| self.node(item));
            }
            Value::Map(entries) => {
                self.tagged(b'{', entries.len() as u64);
                for (key, entry) in entries.iter() {
                    self.text(key);
                    self.node(entry);
                }
            }
        }
    }
}
