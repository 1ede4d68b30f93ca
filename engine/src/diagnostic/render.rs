//! A diagnostic as text, with a snippet of its source.

use std::path::{MAIN_SEPARATOR, Path};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Span, source::line_bounds};

/// Bytes of a line that are kept on each side of a span's start.
const CONTEXT: usize = 400;
const LONGEST_MESSAGE: usize = 4_000;

impl Diagnostic {
    /// The message, `file:line:column`, the source line and the advice. There is no final line break.
    pub fn render(&self, color: bool) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(prose(&self.message)).id(self.code));
        if let Some(span) = &self.span {
            group = with_snippet(group, span);
        }
        let advice = self.help.iter().flat_map(|help| help.lines());
        group = group.elements(advice.map(|line| Level::HELP.message(prose(line))));
        if color { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

fn with_snippet<'a>(group: Group<'a>, span: &Span) -> Group<'a> {
    let (text, path) = (&span.file.text, printable(&span.file.path));
    let (line, column) = span.start();
    let bounds = line_bounds(&span.file, line);
    let start = text.floor_char_boundary(span.range.start);
    let left = text.floor_char_boundary(start.saturating_sub(CONTEXT)).max(bounds.start);
    let right = text.floor_char_boundary(start + CONTEXT).min(bounds.end);
    let end = text.floor_char_boundary(span.range.end).clamp(start, right);
    let [before, marked, after] = [left..start, start..end, end..right].map(|part| printable(&text[part]));
    let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
    let snippet = Snippet::source([before, marked, after].concat()).line_start(line).annotation(mark);
    if left == bounds.start {
        group.element(snippet.path(path))
    } else {
        // A snippet would count its column from where the line was cut.
        group.element(Origin::path(path).line(line).char_column(column)).element(snippet)
    }
}

fn prose(text: &str) -> String {
    let kept = &text[..text.floor_char_boundary(LONGEST_MESSAGE)];
    let lines: Vec<_> = kept.lines().map(printable).collect();
    lines.join("\n") + if kept.len() < text.len() { "..." } else { "" }
}

/// Text that a terminal shows as it is: control characters and changes of direction become U+FFFD.
pub fn printable(text: &str) -> String {
    let steers =
        |c: char| (c.is_control() && c != '\t') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(steers, "\u{fffd}")
}

/// A path for a message. It has `/` between its parts on every platform, as paths within a pack do.
pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
