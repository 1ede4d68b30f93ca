//! Pieces that several panes are made of.

use std::ops::Range;

use ratatui::{
    prelude::*,
    widgets::{Block, BorderType, Padding},
};
use turnwright::{Clock, EffectView, Tone};

pub const ACCENT: Color = Color::Yellow;
pub const FAINT: Color = Color::DarkGray;

pub fn pane<'a>(title: impl AsRef<str>, active: bool) -> Block<'a> {
    let title = format!(" {} ", title.as_ref()).bold().fg(if active { ACCENT } else { Color::Reset });
    let border = Block::bordered().border_type(BorderType::Rounded).border_style(if active { ACCENT } else { FAINT });
    border.title(title).padding(Padding::horizontal(1))
}

/// The rows of a list that fit, with `cursor` among them.
pub fn window(rows: usize, cursor: usize, height: usize) -> Range<usize> {
    let start = cursor.saturating_sub(height / 2).min(rows.saturating_sub(height));
    start..rows.min(start + height)
}

/// Says on the border how many rows are out of sight.
pub fn with_rest<'a>(block: Block<'a>, shown: &Range<usize>, rows: usize) -> Block<'a> {
    let hidden = [("↑", shown.start), ("↓", rows - shown.end)].into_iter().filter(|&(_, count)| count > 0);
    let marks: Vec<_> = hidden.map(|(arrow, count)| format!(" {arrow} {count} ").into()).collect();
    block.title_bottom(Line::from(marks).right_aligned())
}

/// Cut or padded to exactly `width` columns.
pub fn fit(text: &str, width: usize) -> String {
    let columns = |text: &str| Span::raw(text).width();
    let mut kept = text.to_owned();
    if columns(text) > width {
        let ends = text.char_indices().map(|(end, _)| end).take_while(|&end| columns(&text[..end]) < width);
        kept = ends.last().map_or(String::new(), |end| format!("{}…", &text[..end]));
    }
    let padding = " ".repeat(width.saturating_sub(columns(&kept)));
    kept + padding.as_str()
}

/// Lines of at most `width` columns. What runs over is indented further than the line that it came from.
pub fn wrapped(text: &str, width: usize, style: impl Into<Style>) -> Vec<Line<'static>> {
    let style = style.into();
    let wrap = |line: &str| {
        let indent = " ".repeat((line.len() - line.trim_start().len() + 2).min(width / 2));
        let options = textwrap::Options::new(width.max(1)).subsequent_indent(&indent);
        textwrap::wrap(line, options).into_iter().map(|part| Line::styled(part.into_owned(), style)).collect::<Vec<_>>()
    };
    text.lines().flat_map(wrap).collect()
}

/// Never empty unless the share is 0, nor full unless it is 1.
pub fn bar(share: f64, width: usize, [full, empty]: [&str; 2], color: Color) -> [Span<'static>; 2] {
    let filled = ((share * width as f64) as usize).max(usize::from(share > 0.0)).min(width);
    [full.repeat(filled).fg(color), empty.repeat(width - filled).fg(FAINT)]
}

pub fn tone(tone: Tone) -> Style {
    match tone {
        Tone::Banner => Style::new().fg(ACCENT).bold(),
        Tone::Heading => Style::new().bold(),
        Tone::Harm => Style::new().light_red(),
        Tone::Help => Style::new().green(),
        Tone::Effect => Style::new().cyan(),
        Tone::Quiet => Style::new().dim(),
        Tone::Fault => Style::new().red().bold(),
        _ => Style::new(),
    }
}

pub fn effect_style(effect: &EffectView) -> Style {
    let has = |tag: &str| effect.tags.iter().any(|held| held == tag);
    let style = Style::new().fg(match () {
        () if has("debuff") => Color::Magenta,
        () if has("buff") => Color::Green,
        () => Color::Cyan,
    });
    if effect.muted { style.dim().crossed_out() } else { style }
}

/// An effect's name, stacks and state: `Bug x3`, `Stance: crouch`.
pub fn effect_name(effect: &EffectView) -> String {
    let stacks = if effect.stacks > 1 { format!(" x{}", effect.stacks) } else { String::new() };
    let state = effect.state.as_ref().map(|state| format!(": {state}")).unwrap_or_default();
    format!("{}{stacks}{state}", effect.name)
}

/// An effect in few columns: `Poison 3`, `Haste 2.5s`.
pub fn chip(effect: &EffectView) -> Span<'static> {
    let left = effect.time_left.map(|left| match left.clock {
        Clock::Seconds => format!(" {:.1}s", left.amount),
        _ => format!(" {}", left.amount.ceil()),
    });
    Span::styled(format!("{}{}", effect_name(effect), left.unwrap_or_default()), effect_style(effect))
}

/// As many as fit in `width`, and a count of the others.
pub fn chips(all: Vec<Span<'static>>, width: usize) -> Vec<Span<'static>> {
    let (mut spans, mut used, count) = (Vec::new(), 0, all.len());
    for (index, chip) in all.into_iter().enumerate() {
        let after = if index + 1 == count { 0 } else { format!(" +{}", count - index - 1).len() };
        used += chip.width();
        if used + after > width {
            spans.push(format!("+{}", count - index).cyan());
            break;
        }
        used += 1;
        spans.extend([chip, " ".into()]);
    }
    spans
}
