//! Refuses oversized YAML before the parser, which loads a whole file before it shows any of it.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, SourceFile, Span};

pub const MAX_FILE_BYTES: usize = 16 << 20;
/// Maps and lists inside one another.
pub const MAX_DEPTH: usize = 32;
pub const MAX_KEY_BYTES: usize = 256;
/// Entries and items in one file, counted by their punctuation.
const MAX_ENTRIES: usize = 1_500_000;
/// The parser's time for each token grows with the number of open brackets.
const MAX_OPEN_BRACKETS: u32 = 128;

/// What a file may grow to once its aliases are expanded.
pub struct Budget {
    pub nodes: usize,
    pub bytes: usize,
}

pub fn check(file: &Arc<SourceFile>) -> Result<Budget, Diagnostic> {
    let text = file.text.as_bytes();
    let too_large = |offset, what: String| {
        let error = Diagnostic::error("too-large", format!("this file has more than {what}"));
        error.at(Span::word(file, offset)).help("split it: a kind can be a folder of files, such as skills/*.yaml")
    };
    if text.len() > MAX_FILE_BYTES {
        return Err(too_large(0, format!("{} MiB of text", MAX_FILE_BYTES >> 20)));
    }
    let (mut entries, mut brackets) = (0, Brackets::default());
    for (offset, &byte) in text.iter().enumerate() {
        let before_blank = || text.get(offset + 1).is_none_or(|next| !next.is_ascii_graphic());
        entries +=
            usize::from(matches!(byte, b',' | b':' | b'[' | b'{') || matches!(byte, b'-' | b'?') && before_blank());
        if entries > MAX_ENTRIES {
            return Err(too_large(offset, format!("{MAX_ENTRIES} entries")));
        }
        if brackets.read(byte) > MAX_OPEN_BRACKETS {
            return Err(Diagnostic::error("too-deep", too_deep()).at(Span::word(file, offset)));
        }
    }
    Ok(Budget { nodes: 2 * entries + (20 * entries).clamp(10_000, 1_000_000), bytes: 4 * text.len() + (256 << 10) })
}

pub fn too_deep() -> String {
    format!("maps and lists are nested more than {MAX_DEPTH} deep")
}

/// An upper bound on the open brackets. Only a parser knows whether a bracket is inside a string or a comment, so
/// this keeps the greatest depth for each thing that the text so far may be in; 0 means that it cannot be.
#[derive(Default)]
struct Brackets {
    bare: u32,
    double: u32,
    escape: u32,
    single: u32,
    comment: u32,
    tag: u32,
    /// A key has ended, and nothing since could have ended its entry or changed what the text is in.
    after_key: bool,
    previous: u8,
    last_visible: u8,
}

impl Brackets {
    fn read(&mut self, byte: u8) -> u32 {
        let Self { bare, double, escape, single, comment, tag, after_key, previous, last_visible } = *self;
        let after_blank = previous.is_ascii_whitespace();
        // A quote surely opens a string at the start of a value, and surely does not inside a word.
        let starts_value = matches!(last_visible, b'[' | b'{' | b',') || last_visible == b':' && after_blank;
        let as_text = if starts_value { 0 } else { bare };
        let as_opening = if previous.is_ascii_graphic() && !b"[{,:?".contains(&previous) { 0 } else { bare };
        (self.double, self.escape) = (double.max(escape), 0);
        match byte {
            b'[' | b'{' => self.bare += 1,
            b']' | b'}' => self.bare = bare.saturating_sub(1),
            b'\\' => (self.double, self.escape) = (escape, double),
            b'"' => (self.bare, self.double) = (as_text.max(double), as_opening.max(escape)),
            b'\'' => (self.bare, self.single) = (as_text.max(single), as_opening),
            b'#' => {
                (self.bare, self.comment) = (
                    if after_blank { 0 } else { bare },
                    comment.max(if previous.is_ascii_alphanumeric() { 0 } else { bare }),
                )
            }
            b'<' if previous == b'!' => self.tag = tag.max(bare),
            b'>' => (self.bare, self.tag) = (bare.max(tag), 0),
            b'\n' | b'\r' => (self.bare, self.comment) = (bare.max(comment), 0),
            // The last bytes of the line breaks beyond ASCII.
            0x85 | 0xa8 | 0xa9 => self.bare = bare.max(comment),
            _ => {}
        }
        // Inside brackets the parser stops at two keys with no comma between, so these were only text.
        if previous == b':' && byte.is_ascii_whitespace() {
            self.bare = if after_key && comment == 0 { 0 } else { self.bare };
            self.after_key = comment == 0;
        } else if b",[]{}\"'#<>".contains(&byte) {
            self.after_key = false;
        }
        self.previous = byte;
        if !byte.is_ascii_whitespace() {
            self.last_visible = if self.comment == 0 { byte } else { b'#' };
        }
        self.bare
    }
}
