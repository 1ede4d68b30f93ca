//! Texts to read and scroll: an explanation, a unit, a broken edit, the keys.

use ratatui::{
    prelude::*,
    widgets::{Block, Paragraph},
};
use turnwright::{BattleView, Cause, EffectView, TimeSpan, UnitView};

use super::parts::{ACCENT, effect_name, effect_style, pane, with_rest, wrapped};
use crate::play::app::App;

const KEYS: [(&str, &str); 15] = [
    ("↑ ↓  k j", "Move the cursor; also Home, End, Page Up and Page Down"),
    ("enter", "Take the skill, option, target or answer"),
    ("esc", "Go back"),
    ("tab", "Switch between units that wait for a command"),
    ("m", "Move as well this turn, where moving has a cost"),
    ("space", "Pause the gauge's clock"),
    ("i", "Set the inputs that the pack's scripts read"),
    ("l", "Browse the log, with each line explained"),
    ("e", "Examine units: stats and effects in full"),
    ("← →", "Scroll an explanation or a unit"),
    ("u", "Undo the last command or input"),
    ("R", "Start again with the same seed"),
    ("s", "Save the fight so far as a scenario"),
    ("!", "Show why the last edit did not load"),
    ("q", "Quit"),
];

/// The columns inside a pane.
fn width(area: Rect) -> usize {
    pane("", false).inner(area).width.into()
}

fn page(frame: &mut Frame, area: Rect, block: Block, lines: &[Line], scroll: &mut usize) {
    let height = usize::from(block.inner(area).height);
    *scroll = (*scroll).min(lines.len().saturating_sub(height));
    let shown = *scroll..lines.len().min(*scroll + height);
    frame.render_widget(Paragraph::new(&lines[shown.clone()]).block(with_rest(block, &shown, lines.len())), area);
}

pub fn help(frame: &mut Frame, area: Rect, app: &mut App) {
    let row = |(keys, what): &(&str, &'static str)| Line::from(vec![format!("{keys:10}").fg(ACCENT), (*what).into()]);
    let mut lines: Vec<_> = KEYS.iter().map(row).chain([Line::default()]).collect();
    lines.extend(wrapped("Save a script or YAML file, and the battle goes on under it.", width(area), Style::new()));
    page(frame, area, pane("Keys", true), &lines, &mut app.scroll);
}

pub fn problem(frame: &mut Frame, area: Rect, app: &mut App) {
    let styled = |line: &str| {
        let style = if line.starts_with("error") { Style::new().light_red().bold() } else { Style::new() };
        wrapped(&format!("{line}\n"), width(area), style)
    };
    let lines: Vec<_> = app.problem.iter().flat_map(|text| text.lines()).flat_map(styled).collect();
    let block = pane("This edit does not load; the last good rules stay", true).border_style(Color::Red);
    page(frame, area, block, &lines, &mut app.scroll);
}

pub fn explanation(frame: &mut Frame, area: Rect, app: &mut App, row: usize) {
    let mut lines = Vec::new();
    if let Some(event) = app.fight.log.get(row).and_then(|entry| entry.event.as_ref()) {
        let text = app.fight.rules().explain(event);
        let (heading, steps) = text.split_once('\n').unwrap_or((&text, ""));
        lines.extend(wrapped(heading, width(area), Style::new().bold()));
        lines.extend(wrapped(steps, width(area), Style::new()));
        let cause = match &event.cause {
            Cause::Host => "your input".to_owned(),
            Cause::Skill(id) => format!("the skill {id}"),
            Cause::Effect(id) => format!("the effect {id}"),
            Cause::Item(id) => format!("the item {id}"),
            _ => "the rules of play".to_owned(),
        };
        lines.extend(wrapped(&format!("Caused by {cause}, on turn {}.", event.turn), width(area), Style::new().dim()));
    }
    page(frame, area, pane("Why", false), &lines, &mut app.scroll);
}

fn effect_in_full(effect: &EffectView, width: usize) -> Vec<Line<'static>> {
    let rounded = |left: TimeSpan| TimeSpan { amount: (left.amount * 10.0).ceil() / 10.0, ..left };
    let notes = [
        effect.time_left.map(|left| format!("{} left", rounded(left))),
        effect.muted.then(|| "muted".to_owned()),
        effect.frozen.then(|| "frozen".to_owned()),
    ];
    let notes: String = notes.into_iter().flatten().map(|note| format!(", {note}")).collect();
    let heading = Line::from(vec![Span::styled(effect_name(effect), effect_style(effect).bold()), notes.into()]);
    [vec![heading], wrapped(&textwrap::indent(&effect.description, "  "), width, Style::new())].concat()
}

/// Its own effects and those that cover it on the left; its numbers on the right.
pub fn unit(frame: &mut Frame, area: Rect, app: &mut App, view: &BattleView, unit: &UnitView) {
    let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).areas(area);
    let covering = ["field".to_owned(), format!("team:{}", unit.team), format!("position:{}:{}", unit.team, unit.rank)];
    let effects = unit.effects.iter().chain(view.effects.iter().filter(|effect| covering.contains(&effect.holder)));
    let mut effects: Vec<_> = effects.flat_map(|effect| effect_in_full(effect, width(left))).collect();
    if effects.is_empty() {
        effects.push("No effects".dim().into());
    }

    let pools = unit.pools.iter().map(|(id, pool)| {
        format!("{id} {}{}", pool.value.floor(), pool.max.map(|max| format!("/{max}")).unwrap_or_default())
    });
    let mut numbers = wrapped(&pools.collect::<Vec<_>>().join("  "), width(right), Color::LightBlue);
    for reading in unit.stats.keys().filter_map(|stat| app.fight.battle().explain_stat(&unit.id, stat).ok()) {
        let style = if reading.steps.len() > 1 { Style::new().cyan() } else { Style::new() };
        let text = reading.to_string();
        numbers.extend(wrapped(text.strip_prefix(&format!("{}.", unit.id)).unwrap_or(&text), width(right), style));
    }
    if !unit.equipment.is_empty() {
        numbers.extend(wrapped(&format!("wears {}", unit.equipment.join(", ")), width(right), Style::new()));
    }
    let mut scrolls = [app.scroll; 2];
    page(frame, left, pane(&unit.name, true), &effects, &mut scrolls[0]);
    page(frame, right, pane("Stats", true), &numbers, &mut scrolls[1]);
    app.scroll = scrolls[0].max(scrolls[1]);
}
