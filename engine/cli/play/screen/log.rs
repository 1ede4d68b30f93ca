//! The log: its latest lines, or all of it with a cursor.

use ratatui::{prelude::*, widgets::Paragraph};

use super::parts::{fit, pane, tone, window, with_rest, wrapped};
use crate::play::{app::App, fight::Entry};

fn indented(entry: &Entry) -> String {
    format!("{}{}", if entry.line.is_heading() { "" } else { "  " }, entry.line.text)
}

pub fn recent(frame: &mut Frame, area: Rect, app: &App) {
    let block = pane("Log", false);
    let inner = block.inner(area);
    let upwards =
        |entry: &Entry| wrapped(&indented(entry), inner.width.into(), tone(entry.line.tone)).into_iter().rev();
    let mut lines: Vec<_> = app.fight.log.iter().rev().flat_map(upwards).take(inner.height.into()).collect();
    lines.reverse();
    frame.render_widget(Paragraph::new(lines).block(block), area);
}

pub fn browse(frame: &mut Frame, area: Rect, app: &App, cursor: usize) {
    let (log, inner) = (&app.fight.log, pane("Log", true).inner(area));
    let shown = window(log.len(), cursor, inner.height.into());
    let block = with_rest(pane("Log", true), &shown, log.len());
    let line = |row: usize| {
        let text = Span::styled(fit(&indented(&log[row]), inner.width.into()), tone(log[row].line.tone));
        Line::from(if row == cursor { text.reversed() } else { text })
    };
    frame.render_widget(Paragraph::new(shown.map(line).collect::<Vec<_>>()).block(block), area);
}
