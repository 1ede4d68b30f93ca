//! The tree.

use std::{fmt, sync::Arc};

use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use super::Place;
use crate::diagnostic::{SourceFile, Span};

/// A map's entries, in the order written.
pub type Entries = IndexMap<String, Node>;

/// A value and where it came from. Clones share their children, and equality ignores places.
#[derive(Clone)]
pub struct Node {
    pub value: Value,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Arc<str>),
    List(Arc<Vec<Node>>),
    Map(Arc<Entries>),
}

impl Value {
    pub fn map(entries: impl IntoIterator<Item = (String, Node)>) -> Self {
        Self::Map(Arc::new(entries.into_iter().collect()))
    }

    /// A whole number where `number` is one.
    pub fn number(number: f64) -> Self {
        if number.fract() == 0.0 && number.abs() < 9e15 { Self::Int(number as i64) } else { Self::Float(number) }
    }
}

impl Node {
    /// Its text on one line, as a formula is shown.
    pub fn one_line(&self) -> String {
        self.as_str().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ")
    }
    pub fn new(value: Value, place: Place) -> Self {
        Self { value, place }
    }

    /// Another value in the same place.
    pub fn with(&self, value: Value) -> Self {
        Self::new(value, self.place.clone())
    }

    pub fn as_map(&self) -> Option<&Entries> {
        if let Value::Map(entries) = &self.value { Some(entries) } else { None }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn as_f64(&self) -> Option<f64> {
        match self.value {
            Value::Int(number) => Some(number as f64),
            Value::Float(number) => Some(number),
            _ => None,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    pub fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    pub fn is_scalar(&self) -> bool {
        !matches!(self.value, Value::List(_) | Value::Map(_))
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.as_map()?.get(key)
    }

    /// The value under `key`, or this node if there is none: the nearest place to point at.
    pub fn key(&self, key: &str) -> &Node {
        self.get(key).unwrap_or(self)
    }

    /// The item at `index`, or this node if there is none.
    pub fn index(&self, index: usize) -> &Node {
        self.items().get(index).unwrap_or(self)
    }

    /// A list's items; none for any other value.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// A map's entries; none for any other value.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Node)> {
        self.as_map().into_iter().flatten().map(|(key, node)| (key.as_str(), node))
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.entries().map(|(key, _)| key)
    }

    /// A map's entries, to change. Any other value first becomes an empty map.
    pub fn entries_mut(&mut self) -> &mut Entries {
        match self.value {
            Value::Map(ref mut entries) => Arc::make_mut(entries),
            _ => {
                self.value = Value::map([]);
                self.entries_mut()
            }
        }
    }

    /// A list's items, to change. Any other value first becomes an empty list.
    pub fn items_mut(&mut self) -> &mut Vec<Node> {
        match self.value {
            Value::List(ref mut items) => Arc::make_mut(items),
            _ => {
                self.value = Value::List(Arc::default());
                self.items_mut()
            }
        }
    }

    /// This map with some keys left out.
    pub fn without(&self, keys: &[&str]) -> Node {
        let mut rest = self.clone();
        if keys.iter().any(|key| self.get(key).is_some()) {
            rest.entries_mut().retain(|key, _| !keys.contains(&key.as_str()));
        }
        rest
    }

    /// The `like` rule: maps merge by key, and a list or a scalar replaces the template's.
    pub fn inherit(&self, template: &Node) -> Node {
        let (Some(own), Some(inherited)) = (self.as_map(), template.as_map()) else { return self.clone() };
        let mut merged = inherited.clone();
        for (key, node) in own {
            merged.insert(key.clone(), inherited.get(key).map_or_else(|| node.clone(), |base| node.inherit(base)));
        }
        self.with(Value::Map(Arc::new(merged)))
    }

    /// The number of values in this tree.
    pub fn size(&self) -> usize {
        1 + self.items().iter().chain(self.entries().map(|(_, node)| node)).map(Node::size).sum::<usize>()
    }

    /// The file, and through it the pack, that set this value.
    pub fn file(&self) -> &Arc<SourceFile> {
        self.place.file()
    }

    /// Where the value is written. A map or a list is found by its first word.
    pub fn span(&self) -> Span {
        self.place.span(self.as_str())
    }

    /// Where `key` itself is written, or this node's span if it has no such key.
    pub fn key_span(&self, key: &str) -> Span {
        self.get(key).map_or_else(|| self.span(), |node| node.place.key_span(key))
    }

    /// Where a line and column of this string's text are written. Both count characters from 1.
    pub fn span_in(&self, line: usize, column: usize) -> Span {
        self.as_str().and_then(|text| self.place.span_in(text, line, column)).unwrap_or_else(|| self.span())
    }

    /// What the value is, for a message: "a list", "the number 3".
    pub fn describe(&self) -> String {
        match &self.value {
            Value::Null => "nothing".to_owned(),
            Value::Bool(value) => format!("`{value}`"),
            Value::Int(_) | Value::Float(_) => format!("the number {self}"),
            Value::Text(text) => format!("the text `{}`", &text[..text.floor_char_boundary(60)]),
            Value::List(_) => "a list".to_owned(),
            Value::Map(_) => "a map".to_owned(),
        }
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value || (self.as_f64().is_some() && self.as_f64() == other.as_f64())
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One line of flow YAML.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_word = |text: &str| {
            text.starts_with(char::is_alphabetic)
                && text.chars().all(|c| c.is_alphanumeric() || c == '_')
                && !["true", "false", "null"].iter().any(|word| text.eq_ignore_ascii_case(word))
        };
        match &self.value {
            Value::Null => f.write_str("null"),
            Value::Bool(value) => write!(f, "{value}"),
            Value::Int(number) => write!(f, "{number}"),
            Value::Float(number) => write!(f, "{number}"),
            Value::Text(text) if is_word(text) => f.write_str(text),
            Value::Text(text) => write!(f, "{}", serde_json::Value::from(&**text)),
            Value::List(items) => write!(f, "[{}]", items.iter().map(Node::to_string).collect::<Vec<_>>().join(", ")),
            Value::Map(entries) => {
                let entries: Vec<_> = entries.iter().map(|(key, node)| format!("{key}: {node}")).collect();
                write!(f, "{{{}}}", entries.join(", "))
            }
        }
    }
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.value {
            Value::Null => serializer.serialize_unit(),
            Value::Bool(value) => value.serialize(serializer),
            Value::Int(number) => number.serialize(serializer),
            Value::Float(number) => number.serialize(serializer),
            Value::Text(text) => text.serialize(serializer),
            Value::List(items) => items.serialize(serializer),
            Value::Map(entries) => entries.serialize(serializer),
        }
    }
}
