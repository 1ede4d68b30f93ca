//! Where values are written.
//!
//! `serde_yaml` gives no positions. So parsing merely numbers the keys and values, and the first request for a span
//! reads the file's events.

use std::sync::{Arc, OnceLock};

use libyaml_safer::EventData;

use super::events::events;
use crate::diagnostic::{SourceFile, Span};

/// Where a value, and the key that it stands under, are written.
#[derive(Clone)]
pub struct Place(Kind);

#[derive(Clone)]
enum Kind {
    Numbered { file: Arc<NumberedFile>, key: u32, value: u32 },
    Known(Arc<[Span; 2]>),
}

/// A YAML file whose keys and values are numbered in the order that they are met.
pub(super) struct NumberedFile {
    file: Arc<SourceFile>,
    /// For each number, the first one after all that it holds. Set once the file is read.
    pub ends: OnceLock<Vec<u32>>,
    offsets: OnceLock<Vec<u32>>,
}

impl NumberedFile {
    pub fn new(file: &Arc<SourceFile>) -> Arc<Self> {
        Arc::new(Self { file: file.clone(), ends: OnceLock::new(), offsets: OnceLock::new() })
    }

    pub fn place(self: &Arc<Self>, key: u32, value: u32) -> Place {
        Place(Kind::Numbered { file: self.clone(), key, value })
    }

    fn span(&self, number: u32, content: Option<&str>) -> Span {
        let text = &self.file.text;
        let offsets = self.offsets.get_or_init(|| offsets(text, self.ends.get_or_init(Vec::new)));
        let mut span = Span::word(&self.file, offsets.get(number as usize).map_or(0, |&offset| offset as usize));
        let rest = &text[span.range.start..];
        if let Some(content) = content.filter(|content| !content.is_empty() && rest.starts_with(content)) {
            span.range.end = span.range.start + content.len();
        } else if rest.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) {
            let length = rest.find(|c: char| !c.is_ascii_alphanumeric() && !"+-._".contains(c));
            span.range.end = span.range.start + length.unwrap_or(rest.len());
        }
        span
    }
}

impl Place {
    /// A place outside YAML: in a script, a sheet or a command line.
    pub fn known(key: Span, value: Span) -> Self {
        Self(Kind::Known(Arc::new([key, value])))
    }

    pub fn start_of(file: &Arc<SourceFile>) -> Self {
        Self::known(Span::word(file, 0), Span::word(file, 0))
    }

    pub fn file(&self) -> &Arc<SourceFile> {
        match &self.0 {
            Kind::Numbered { file, .. } => &file.file,
            Kind::Known(spans) => &spans[1].file,
        }
    }

    /// Whether both came from one reading of one value, as an inherited value and its template's did.
    pub fn is(&self, other: &Place) -> bool {
        self.identity() == other.identity()
    }

    /// Equal for two places that are still in use if, and only if, one [is](Self::is) the other.
    pub fn identity(&self) -> (usize, u32) {
        match &self.0 {
            Kind::Numbered { file, value, .. } => (Arc::as_ptr(file).addr(), *value),
            Kind::Known(spans) => (Arc::as_ptr(spans).addr(), 0),
        }
    }

    pub(super) fn span(&self, content: Option<&str>) -> Span {
        match &self.0 {
            Kind::Numbered { file, value, .. } => file.span(*value, content),
            Kind::Known(spans) => spans[1].clone(),
        }
    }

    /// Where the value's key is written; the value itself if it has none.
    pub fn key_span(&self, content: &str) -> Span {
        match &self.0 {
            Kind::Numbered { file, key, .. } => file.span(*key, Some(content)),
            Kind::Known(spans) => spans[0].clone(),
        }
    }

    /// Quoting, folding and indentation change only white space and escapes, so the nth visible character of
    /// `content` is the nth one written.
    pub(super) fn span_in(&self, content: &str, line: usize, column: usize) -> Option<Span> {
        let Span { file, range } = self.span(Some(content));
        let mut lines = content.split('\n');
        let earlier: Vec<_> = lines.by_ref().take(line.saturating_sub(1)).collect();
        let this_line = lines.next().unwrap_or_default().chars().take(column.saturating_sub(1));
        let visible = |c: &char| !c.is_whitespace();
        let skipped = earlier.iter().flat_map(|line| line.chars()).chain(this_line).filter(visible).count();

        let mut rest = &file.text[range.start..];
        if rest.starts_with('&') {
            rest = rest.split_once(char::is_whitespace)?.1.trim_start();
        }
        let style = rest.chars().next()?;
        match style {
            '"' | '\'' => rest = &rest[1..],
            '|' | '>' => rest = rest.split_once('\n')?.1,
            _ => {}
        }
        let mut found = None;
        for _ in content.chars().filter(visible).take(skipped + 1) {
            while let Some(width) = blank_width(rest, style) {
                rest = &rest[width..];
            }
            found = Some(file.text.len() - rest.len());
            rest = rest.get(written_width(rest, style)?..)?;
        }
        let mut span = Span::word(&file, found?);
        if style == '\'' && span.text() == "''" || span.text() == "\\" {
            span.range.end = span.range.start + 1;
        }
        Some(span)
    }
}

fn blank_width(text: &str, style: char) -> Option<usize> {
    let mut chars = text.chars();
    match chars.next()? {
        '\\' if style == '"' => matches!(chars.next()?, 'n' | 't' | 'r' | ' ' | '\n').then_some(2),
        c => c.is_whitespace().then_some(c.len_utf8()),
    }
}

fn written_width(text: &str, style: char) -> Option<usize> {
    let mut chars = text.chars();
    Some(match (style, chars.next()?, chars.next()) {
        ('"', '\\', Some('x')) => 4,
        ('"', '\\', Some('u')) => 6,
        ('"', '\\', Some('U')) => 10,
        ('"', '\\', _) | ('\'', '\'', _) => 2,
        (_, c, _) => c.len_utf8(),
    })
}

/// The byte at which each numbered key and value starts.
fn offsets(text: &str, ends: &[u32]) -> Vec<u32> {
    let (mut offsets, mut in_map, mut anchors) = (Vec::new(), Vec::new(), hashbrown::HashMap::new());
    for (mut start, event) in events(text) {
        let number = offsets.len();
        let Some(end) = ends.get(number).map(|&end| end as usize) else { break };

        let is_map = matches!(event, EventData::MappingStart { .. });
        let anchor = match event {
            EventData::Scalar { anchor, .. } => anchor,
            EventData::SequenceStart { anchor, .. } | EventData::MappingStart { anchor, .. } => {
                // An empty map or list is shown by its key.
                if in_map.last() == Some(&true) {
                    start = offsets[number - 1];
                }
                in_map.push(is_map);
                anchor
            }
            EventData::SequenceEnd | EventData::MappingEnd => {
                in_map.pop();
                continue;
            }
            // It stands for all that its anchor holds. How much that is, `serde_yaml` has decided.
            EventData::Alias { anchor } => {
                offsets.extend_from_within(anchors.get(&anchor).map_or(0..0, |&(from, to)| from..number.min(to)));
                offsets.resize(end, start);
                continue;
            }
            _ => continue,
        };
        anchors.extend(anchor.map(|anchor| (anchor, (number, end))));
        offsets.push(start);
    }
    // Any other map or list is shown by its first child.
    for child in (1..offsets.len()).rev().filter(|&child| ends[child - 1] as usize > child) {
        offsets[child - 1] = offsets[child];
    }
    offsets
}
