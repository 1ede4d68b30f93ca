//! Text files, and places in them.

use std::{
    cell::RefCell,
    fmt,
    hash::{Hash, Hasher},
    ops::Range,
    sync::{Arc, Weak},
};

use super::Diagnostic;

/// The text of one file of a pack.
#[derive(Clone, PartialEq, Eq)]
pub struct SourceFile {
    /// The id of the pack that it belongs to.
    pub pack: String,
    /// Its path as shown to the user. For a pack in a folder it opens from the current directory.
    pub path: String,
    /// Its contents.
    pub text: String,
}

impl SourceFile {
    /// Decodes UTF-8, or UTF-16 with a byte order mark, and makes every line end in `\n`.
    /// The error names the first byte that is not text; the file then holds U+FFFD there.
    pub(crate) fn decode(pack: &str, path: &str, bytes: &[u8]) -> (Arc<Self>, Option<Diagnostic>) {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let file = Arc::new(Self { pack: pack.to_owned(), path: path.to_owned(), text });
        let bad = file.text.find('\0').or_else(|| malformed.then(|| file.text.find('\u{fffd}')).flatten());
        let error = bad.map(|offset| {
            let error = Diagnostic::error("bad-encoding", "this file is not UTF-8 text");
            error.at(Span::word(&file, offset)).help("save it as UTF-8")
        });
        (file, error)
    }
}

impl fmt::Debug for SourceFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({})", self.path, self.pack)
    }
}

/// A stretch of a file. It displays as `path:line:column`.
#[derive(Clone, Debug)]
pub struct Span {
    /// The file.
    pub file: Arc<SourceFile>,
    /// Bytes of its text.
    pub range: Range<usize>,
}

impl Span {
    /// `file:line`, for a place named in passing.
    pub(crate) fn file_and_line(&self) -> String {
        format!("{}:{}", self.file.path, self.line())
    }
    /// The word or quoted string that starts at a line and column, both counted in characters from 1.
    pub(crate) fn at(file: &Arc<SourceFile>, line: usize, column: usize) -> Self {
        let bounds = line_bounds(file, line);
        let within = file.text[bounds.clone()].char_indices().nth(column.saturating_sub(1));
        Self::word(file, within.map_or(bounds.end, |(offset, _)| bounds.start + offset))
    }

    /// The word or quoted string that starts at a byte.
    pub(crate) fn word(file: &Arc<SourceFile>, offset: usize) -> Self {
        let start = file.text.floor_char_boundary(offset);
        Self { file: file.clone(), range: start..start + word_length(&file.text[start..]) }
    }

    /// The line on which it starts, from 1.
    pub fn line(&self) -> usize {
        line_of(&self.file, self.range.start)
    }

    /// The column at which it starts, in characters from 1.
    pub fn column(&self) -> usize {
        self.start().1
    }

    /// The text that it covers.
    pub fn text(&self) -> &str {
        self.file.text.get(self.range.clone()).unwrap_or_default()
    }

    pub(super) fn start(&self) -> (usize, usize) {
        self.position(self.range.start)
    }

    pub(super) fn end(&self) -> (usize, usize) {
        self.position(self.range.end)
    }

    fn position(&self, offset: usize) -> (usize, usize) {
        let offset = self.file.text.floor_char_boundary(offset);
        let line = line_of(&self.file, offset);
        (line, self.file.text[line_bounds(&self.file, line).start..offset].chars().count() + 1)
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        self.range == other.range && self.file == other.file
    }
}

impl Eq for Span {}

impl Hash for Span {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.file.path, &self.range).hash(state);
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (line, column) = self.start();
        write!(f, "{}:{line}:{column}", self.file.path)
    }
}

/// The bytes of the word or quoted string that `text` starts with.
fn word_length(text: &str) -> usize {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    match text.chars().next() {
        None | Some('\n') => 0,
        Some(quote @ ('"' | '\'' | '`')) => {
            let mut escaped = false;
            for (offset, c) in text.char_indices().skip(1) {
                if c == '\n' {
                    return offset;
                } else if c == quote && !escaped {
                    return offset + 1;
                }
                escaped = c == '\\' && !escaped;
            }
            text.len()
        }
        Some(first) if in_word(first) => text.find(|c| !in_word(c)).unwrap_or(text.len()),
        Some(other) => other.len_utf8(),
    }
}

/// The bytes of a line, without its line break. A line past the last is the end of the file.
pub(super) fn line_bounds(file: &Arc<SourceFile>, line: usize) -> Range<usize> {
    let (line, length) = (line.max(1), file.text.len());
    with_line_starts(file, |starts| {
        starts.get(line - 1).map_or(length, |&start| start)..starts.get(line).map_or(length, |next| next - 1)
    })
}

fn line_of(file: &Arc<SourceFile>, offset: usize) -> usize {
    with_line_starts(file, |starts| starts.partition_point(|&start| start <= offset))
}

/// Remembers the last few files, so that many errors in one do not each count its lines again.
fn with_line_starts<T>(file: &Arc<SourceFile>, look: impl FnOnce(&[usize]) -> T) -> T {
    const REMEMBERED: usize = 8;
    thread_local!(static RECENT: RefCell<Vec<(Weak<SourceFile>, Vec<usize>)>> = RefCell::default());
    RECENT.with_borrow_mut(|recent| {
        let index = recent.iter().position(|(known, _)| known.as_ptr() == Arc::as_ptr(file)).unwrap_or_else(|| {
            let starts = std::iter::once(0).chain(file.text.match_indices('\n').map(|(offset, _)| offset + 1));
            recent.truncate(REMEMBERED - 1);
            recent.push((Arc::downgrade(file), starts.collect()));
            recent.len() - 1
        });
        recent[..=index].rotate_right(1);
        look(&recent[0].1)
    })
}
