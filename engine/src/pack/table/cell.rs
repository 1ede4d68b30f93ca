//! The value that a cell holds.

use std::sync::Arc;

use super::names::Shape;
use crate::{
    diagnostic::{Diagnostic, SourceFile, Span},
    pack::{
        path::Path,
        sheet::{Cell, Field, Notation, number},
    },
    yaml::{self, Node, Place, Value},
};

/// How one table writes its numbers.
#[derive(Clone, Copy)]
pub struct Marks {
    notation: Notation,
    /// The mark between thousands, if some cell shows which that is.
    thousands: Option<char>,
}

impl Marks {
    pub fn of<'a>(cells: impl Iterator<Item = (&'a str, Shape)>, separator: u8) -> Self {
        let marked: Vec<_> = cells
            .filter(|(text, shape)| matches!(shape, Shape::Any | Shape::Whole) && text.contains(['.', ',']))
            .collect();
        let notation = |separator| number::notation(marked.iter().map(|(text, _)| *text), separator);
        // Semicolons suggest neither mark, so `shown` is what the cells alone show.
        let (notation, shown) = (notation(separator), notation(b';'));
        // Nobody has 1.25 HP, so there `1,250` shows what its mark is for.
        let groups = |mark: &char| {
            let whole = marked.iter().filter(|(text, shape)| *shape == Shape::Whole && text.contains(*mark));
            let mut numbers = whole.filter_map(|(text, _)| number::parse(text, notation));
            numbers.any(|number| number.or.is_some() && number.value.fract() != 0.0)
        };
        let thousands = match shown {
            Notation::Point => Some(','),
            Notation::Comma => Some('.'),
            Notation::Unknown => [',', '.'].into_iter().find(groups),
        };
        Self { notation, thousands }
    }
}

/// A cell, and the heading that it stands under.
pub struct Placed<'a> {
    pub heading: &'a Cell,
    pub cell: &'a Cell,
}

impl Placed<'_> {
    /// `path` is that of the value in the whole document.
    pub fn read(&self, path: &Path, shape: Shape, marks: Marks) -> Result<Node, Diagnostic> {
        let text = self.cell.text.as_str();
        let is_list = match shape {
            Shape::Options => text.contains(',') && !text.contains(['(', '[', '{', '"']),
            _ => matches!(shape, Shape::Names | Shape::Numbers),
        };
        let value = match shape {
            Shape::Text => Value::Text(text.into()),
            Shape::Flag => match text.to_ascii_lowercase().as_str() {
                "true" | "yes" | "1" => Value::Bool(true),
                "false" | "no" | "0" => Value::Bool(false),
                _ => return Err(Diagnostic::error("bad-value", format!("expected TRUE or FALSE, but found `{text}`"))),
            },
            _ if text.starts_with('[') || text.starts_with('{') && !is_list => return self.flow(text),
            _ if is_list && text.contains(['{', ':', '"']) => return self.flow(&format!("[{text}]")),
            _ if is_list => {
                let items = text.split([',', '\n']).map(str::trim).filter(|item| !item.is_empty());
                let value = |item: &str| match item.parse() {
                    Ok(number) if shape != Shape::Names => Value::Int(number),
                    _ => Value::Text(item.into()),
                };
                Value::List(Arc::new(items.map(|item| self.node(value(item))).collect()))
            }
            _ => scalar(text, path, marks)?,
        };
        Ok(self.node(value))
    }

    /// A value of this cell. Text is placed where it stands within the cell.
    pub fn node(&self, value: Value) -> Node {
        let mut span = self.cell.span.clone();
        if let Value::Text(text) = &value
            && let Some(at) = span.text().get(..LONGEST_SEARCHED).unwrap_or(span.text()).find(&**text)
        {
            span = Span { range: span.range.start + at..span.range.start + at + text.len(), ..span };
        }
        Node::new(value, Place::known(self.heading.span.clone(), span))
    }

    fn flow(&self, text: &str) -> Result<Node, Diagnostic> {
        let file = Arc::new(SourceFile { pack: String::new(), path: String::new(), text: text.to_owned() });
        let node = yaml::parse(&file).map_err(|mut errors| errors.swap_remove(0))?;
        Ok(Placed { heading: self.cell, cell: self.cell }.moved(&node))
    }

    /// A copy of `node` whose values are all placed in this cell.
    fn moved(&self, node: &Node) -> Node {
        self.node(match &node.value {
            Value::List(items) => Value::List(Arc::new(items.iter().map(|item| self.moved(item)).collect())),
            Value::Map(entries) => Value::map(entries.iter().map(|(key, item)| (key.clone(), self.moved(item)))),
            scalar => scalar.clone(),
        })
    }
}

/// Each item of a list searches its cell, so this keeps a huge cell linear.
const LONGEST_SEARCHED: usize = 2_000;

fn scalar(text: &str, path: &Path, marks: Marks) -> Result<Value, Diagnostic> {
    let is_data = path.part(2) == "data" && path.part(0) != "elements";
    let is_code = text.len() > 1 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit());
    if is_data && (is_code || text.ends_with('%')) {
        return Ok(Value::Text(text.into()));
    } else if !is_data && is_date(text) {
        let error = Diagnostic::error("bad-number", format!("`{text}` is a date, where a number or a formula belongs"));
        return Err(error.help("a spreadsheet may have made it of a number; format the cell as one, and type it again"));
    }
    let is_grouped = |mark: &char| {
        text.contains(*mark) && number::parse(text, Notation::Unknown).is_some_and(|number| number.or.is_some())
    };
    let ungrouped = marks.thousands.filter(is_grouped).map(|mark| text.replace(mark, ""));
    Field { path, current: None }.read(ungrouped.as_deref().unwrap_or(text), marks.notation, true)
}

/// As a formula, `2024-01-02` or `1/2/24` would quietly be some number.
fn is_date(text: &str) -> bool {
    let is_part = |part: &str| (1..=4).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
    ['-', '/'].into_iter().any(|mark| text.split(mark).all(is_part) && text.split(mark).count() == 3)
}
