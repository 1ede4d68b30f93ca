//! Paths to values, such as `skills.fire.effects.damage.variance`. An item of a list goes by its name, or by its
//! position from 0.

use std::{collections::HashMap, fmt, ops::Deref};

use crate::{diagnostic::Diagnostic, yaml::Node};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path(Vec<String>);

impl Path {
    pub fn of<'a>(parts: impl IntoIterator<Item = &'a str>) -> Self {
        Self(parts.into_iter().map(str::to_owned).collect())
    }

    /// Parts are separated by dots. One that holds a dot goes in double quotes, and `a[0]` is `a.0`.
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        Self::split(text.trim()).ok_or_else(|| {
            Diagnostic::error("bad-path", format!("`{text}` is not a path"))
                .help("write it like `units.golem.stats.atk`")
        })
    }

    fn split(mut rest: &str) -> Option<Self> {
        let mut parts = Vec::new();
        loop {
            if rest.starts_with('"') {
                let mut quoted = serde_json::Deserializer::from_str(rest).into_iter();
                parts.push(quoted.next()?.ok()?);
                rest = &rest[quoted.byte_offset()..];
            } else {
                let (part, after) = rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len()));
                parts.push(Some(part.trim()).filter(|part| !part.is_empty())?.to_owned());
                rest = after;
            }
            while let Some(index) = rest.strip_prefix('[') {
                let (index, after) = index.split_once(']')?;
                parts.push(index.to_owned());
                rest = after;
            }
            if rest.is_empty() {
                return Some(Self(parts));
            }
            rest = rest.strip_prefix('.')?;
        }
    }

    pub fn first(&self, length: usize) -> Self {
        Self(self.iter().take(length).cloned().collect())
    }

    pub fn join(&self, parts: &[String]) -> Self {
        Self([&self.0, parts].concat())
    }

    /// The nth part, or nothing.
    pub fn part(&self, index: usize) -> &str {
        self.get(index).map_or("", String::as_str)
    }

    /// The nth part from the end, or nothing.
    pub fn part_from_end(&self, index: usize) -> &str {
        self.len().checked_sub(index + 1).map_or("", |index| self.part(index))
    }

    /// Follows the path as far as it leads.
    pub fn follow<'a>(&'a self, root: &'a Node) -> Trail<'a> {
        let mut trail = Trail { node: root, steps: Vec::new(), path: Path::default(), rest: self, unwrapped: false };
        while let Some((part, rest)) = trail.rest.split_first() {
            let found = match trail.node.as_map() {
                Some(entries) => entries.get_index_of(part).map(|index| (index, &entries[index])),
                None => find_item(trail.node.items(), part).map(|index| (index, trail.node.index(index))),
            };
            let Some((index, child)) = found else { break };
            let label = trail.node.is_list().then(|| labels(trail.node.items()).swap_remove(index));
            (trail.node, trail.rest, trail.unwrapped) = (child, rest, false);
            trail.steps.push(index);
            trail.path.0.push(label.as_ref().map_or(part, |label| &label.name).clone());
            // One part names both `- damage: {...}` and what it wraps; after a position, its key is a part too.
            if let Some(Label { name, wrapped: Some(inner) }) = label
                && (name == *part || rest.first() == Some(&name))
            {
                trail.rest = &rest[usize::from(name != *part)..];
                (trail.node, trail.unwrapped) = (inner, true);
                trail.steps.push(0);
            }
        }
        trail
    }

    /// The parts that lead on from `node`, with what they lead to.
    pub fn children(node: &Node) -> Vec<(String, &Node)> {
        let items = labels(node.items()).into_iter().zip(node.items());
        let items = items.map(|(label, item)| (label.name, label.wrapped.unwrap_or(item)));
        node.entries().map(|(key, child)| (key.to_owned(), child)).chain(items).collect()
    }
}

impl Deref for Path {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.0
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, part) in self.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "." })?;
            let is_plain = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
            if part.is_empty() || !part.chars().all(is_plain) {
                write!(f, "{}", serde_json::Value::from(part.as_str()))?;
            } else {
                f.write_str(part)?;
            }
        }
        Ok(())
    }
}

/// How far a path leads.
pub struct Trail<'a> {
    /// The last value reached.
    pub node: &'a Node,
    /// The position of each value on the way within its parent.
    pub steps: Vec<usize>,
    /// The way there, spelt as `show` spells it.
    pub path: Path,
    /// The parts that led nowhere.
    pub rest: &'a [String],
    /// The last two steps lead into a list item and on to what it wraps.
    pub unwrapped: bool,
}

impl Trail<'_> {
    /// Says which part led nowhere, and with `suggest`, what would have.
    pub fn dead_end(&self, suggest: bool) -> Diagnostic {
        let (part, path) = (self.rest.first().map_or("", String::as_str), &self.path);
        let named = self.node.items().iter().filter(|item| name_of(item).is_some_and(|(name, _)| name == part));
        let message = match self.node {
            _ if path.is_empty() => format!("no path starts with `{part}`"),
            _ if named.count() > 1 => format!("several items of `{path}` are `{part}`; give a position, from 0"),
            node if node.is_scalar() => format!("`{path}` is {}, and has no `{part}`", node.describe()),
            _ => format!("`{path}` has no `{part}`"),
        };
        let error = Diagnostic::error("unknown-path", message);
        match self.node.as_map() {
            _ if !suggest => error,
            Some(entries) => error.suggest(part, entries.keys()),
            None => error.suggest(part, labels(self.node.items()).iter().map(|label| &label.name)),
        }
    }
}

/// An item's name: itself, its `effect` or `skill`, or its only key, which then wraps the rest.
pub(super) fn name_of(item: &Node) -> Option<(&str, Option<&Node>)> {
    let named = item.as_str().or_else(|| ["effect", "skill"].iter().find_map(|key| item.get(key)?.as_str()));
    let wrapper = || item.as_map().filter(|entries| entries.len() == 1)?.first();
    let name = named.map(|name| (name, None)).or_else(|| wrapper().map(|(key, inner)| (key.as_str(), Some(inner))));
    name.filter(|(name, _)| name.parse::<usize>().is_err())
}

fn find_item(items: &[Node], part: &str) -> Option<usize> {
    if let Ok(position) = part.parse() {
        return Some(position).filter(|&position| position < items.len());
    }
    let mut named = (0..items.len()).filter(|&index| name_of(&items[index]).is_some_and(|(name, _)| name == part));
    let first = named.next()?;
    named.all(|other| items[other] == items[first]).then_some(first)
}

struct Label<'a> {
    name: String,
    wrapped: Option<&'a Node>,
}

/// Each item's name where no other has it, and otherwise its position.
fn labels(items: &[Node]) -> Vec<Label<'_>> {
    let mut uses = HashMap::<_, usize>::new();
    for (name, _) in items.iter().filter_map(name_of) {
        *uses.entry(name).or_default() += 1;
    }
    let label = |(position, item): (usize, _)| match name_of(item) {
        Some((name, wrapped)) if uses[name] == 1 => Label { name: name.to_owned(), wrapped },
        _ => Label { name: position.to_string(), wrapped: None },
    };
    items.iter().enumerate().map(label).collect()
}
