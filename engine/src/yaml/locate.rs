//! Where values are written.
//!
//! `serde_yaml` gives a position only with an error. So parsing merely numbers the keys and values, and the first
//! request for a span walks the file again, refusing every scalar to learn where it is.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::diagnostic::{SourceFile, Span, word_length};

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
    offsets: OnceLock<Vec<u32>>,
}

impl NumberedFile {
    pub fn new(file: &Arc<SourceFile>) -> Arc<Self> {
        Arc::new(Self { file: file.clone(), offsets: OnceLock::new() })
    }

    pub fn place(self: &Arc<Self>, key: u32, value: u32) -> Place {
        Place(Kind::Numbered { file: self.clone(), key, value })
    }

    fn span(&self, number: u32, content: Option<&str>) -> Span {
        let text = &self.file.text;
        let offsets = self.offsets.get_or_init(|| offsets(text));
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

/// A line and a column, from 1.
type Mark = (u32, u32);

/// What the walk learns of a key or value.
#[derive(Clone, Copy)]
enum Found {
    Scalar(Mark),
    /// A map or list, which starts where its first child does.
    Parent,
    /// `{}` or `[]`, which has no scalar to refuse.
    Empty {
        is_item: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Key,
    Value,
    Item,
}

/// The byte at which each numbered key and value starts.
fn offsets(text: &str) -> Vec<u32> {
    let mut found = Vec::new();
    // The text has been parsed once, so this cannot fail.
    let _ = Walk { found: &mut found, part: Part::Value }.deserialize(serde_yaml::Deserializer::from_str(text));
    // Aliases jump back, so the marks need sorting before one sweep can turn them into bytes.
    let mark =
        |(number, found): (usize, &Found)| if let Found::Scalar(mark) = *found { Some((mark, number)) } else { None };
    let mut marks: Vec<_> = found.iter().enumerate().filter_map(mark).collect();
    marks.sort_unstable();
    let mut offsets = vec![0; found.len()];
    let (mut chars, mut here) = (text.chars(), (1, 1));
    for &(mark, number) in &marks {
        while here < mark {
            here = match chars.next() {
                None => break,
                Some('\r') if chars.as_str().starts_with('\n') => here,
                Some('\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}') => (here.0 + 1, 1),
                Some(_) => (here.0, here.1 + 1),
            };
        }
        offsets[number] = (text.len() - chars.as_str().len()) as u32;
    }
    let scalars: Vec<_> = marks.iter().map(|&(_, number)| offsets[number] as usize).collect();
    let (mut last, mut searched) = (0, 0);
    for (number, found) in found.iter().enumerate() {
        match *found {
            Found::Scalar(_) => (last, searched) = (offsets[number], offsets[number] as usize),
            Found::Parent => {}
            Found::Empty { is_item } => {
                let end =
                    scalars.get(scalars.partition_point(|&start| start <= searched)).map_or(text.len(), |&next| next);
                let brackets = empty_brackets(&text[searched..end]).map(|within| searched + within);
                searched = brackets.map_or(searched, |start| start + 1);
                // Under a key, the key is the better place.
                offsets[number] = brackets.filter(|_| is_item).map_or(last, |start| start as u32);
            }
        }
    }
    for number in (1..found.len()).rev().filter(|&number| matches!(found[number - 1], Found::Parent)) {
        offsets[number - 1] = offsets[number];
    }
    offsets
}

/// The first `{}` or `[]` that is in no comment, after the scalar that `text` may start with.
fn empty_brackets(text: &str) -> Option<usize> {
    let mut start = if text.starts_with(['"', '\'']) { word_length(text) } else { 0 };
    loop {
        start += text[start..].find(['#', '{', '['])?;
        let (sign, rest) = text[start..].split_at(1);
        match sign {
            "#" if start == 0 || text[..start].ends_with(char::is_whitespace) => start += 1 + rest.find('\n')?,
            "{" | "[" if rest.trim_start().starts_with(['}', ']']) => return Some(start),
            _ => start += 1,
        }
    }
}

struct Walk<'a> {
    found: &'a mut Vec<Found>,
    part: Part,
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let number = self.found.len();
        self.found.push(Found::Parent);
        let children = Children(self.found);
        let outcome = match self.part {
            Part::Key => deserializer.deserialize_str(children),
            _ => deserializer.deserialize_any(children),
        };
        self.found[number] = match outcome {
            Err(refusal) => Found::Scalar(mark_in(&refusal.to_string()).unwrap_or((1, 1))),
            Ok(()) if self.found.len() > number + 1 => Found::Parent,
            Ok(()) => Found::Empty { is_item: self.part == Part::Item },
        };
        Ok(())
    }
}

/// Inside a visitor the error's type is opaque, and only its text tells the position.
fn mark_in(message: &str) -> Option<Mark> {
    let (line, column) = message.rsplit_once(" at line ")?.1.split_once(" column ")?;
    Some((line.parse().ok()?, column.parse().ok()?))
}

struct Children<'a>(&'a mut Vec<Found>);

impl<'de> Visitor<'de> for Children<'_> {
    type Value = ();

    fn expecting(&self, _: &mut fmt::Formatter) -> fmt::Result {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(Walk { found: self.0, part: Part::Item })?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while entries.next_key_seed(Walk { found: self.0, part: Part::Key })?.is_some() {
            entries.next_value_seed(Walk { found: self.0, part: Part::Value })?;
        }
        Ok(())
    }
}
