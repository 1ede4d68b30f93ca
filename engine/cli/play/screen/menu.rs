//! The list that the player picks from, and the details of the row under the cursor.

use ratatui::{
    prelude::*,
    widgets::{Block, Padding, Paragraph},
};
use turnwright::{BattleView, Command, Outcome, Rules};

use super::{
    outlook,
    parts::{fit, pane, window, with_rest, wrapped},
};
use crate::play::{
    app::{App, Mode},
    options::{Choice, InputRow},
};

/// A label, and what stands to its right.
type Row = (Span<'static>, Vec<Span<'static>>);

/// Returns the unit that the cursor is on.
pub fn draw(frame: &mut Frame, area: Rect, details: Rect, app: &App, view: &BattleView) -> Option<String> {
    let (rules, choices) = (app.fight.rules(), app.choices());
    let block = if details.height > 2 { pane("Details", false) } else { Block::new().padding(Padding::horizontal(1)) };
    let (mut said, mut aimed, room) = (Vec::new(), None, block.inner(details));
    match (&app.mode, app.unit.as_ref().zip(choices.get(app.row))) {
        (Mode::Inputs { row, typing }, _) => {
            let inputs = InputRow::all(&app.fight);
            aimed = inputs.get(*row).map(|input| input.unit.clone());
            list(frame, area, "Inputs", inputs.len(), *row, |index| {
                input_row(rules, &inputs[index], typing.as_deref().filter(|_| index == *row))
            });
            said = wrapped(
                "Scripts read these with unit.input. A value holds until you change it.",
                room.width.into(),
                Style::new().dim(),
            );
        }
        (&Mode::Target(row), Some((unit, choice))) => {
            let (targets, command) = (choice.targets(), choice.command(unit, row));
            let title = format!("{} on", rules.skill_name(command.skill.as_deref().unwrap_or_default()));
            list(frame, area, &title, targets.len(), row, |index| {
                (rules.holder_name(&targets[index]).into(), foresee(app, &choice.command(unit, index)))
            });
            said = describe(app, choice, &command, room);
            aimed = command.target;
        }
        (_, Some((unit, choice))) => {
            let title = format!("{}{}", rules.holder_name(unit), if app.moved { ", moving" } else { "" });
            list(frame, area, &title, choices.len(), app.row, |index| choice_row(app, unit, &choices[index]));
            said = describe(app, choice, &choice.command(unit, 0), room);
        }
        _ => idle(frame, area, app, view),
    }
    frame.render_widget(Paragraph::new(said).block(block), details);
    aimed
}

/// Only the rows in sight are made, since each may play a preview.
fn list(frame: &mut Frame, area: Rect, title: &str, rows: usize, cursor: usize, row: impl Fn(usize) -> Row) {
    let inner = pane(title, true).inner(area);
    let shown = window(rows, cursor, inner.height.into());
    let line = |index: usize| {
        let (label, notes) = row(index);
        let width = usize::from(inner.width).saturating_sub(notes.iter().map(Span::width).sum());
        let label = Span::styled(fit(&label.content, width.max(usize::from(inner.width) / 3)), label.style);
        let spans = [label].into_iter().chain(notes);
        Line::from_iter(spans.map(|span| if index == cursor { span.fg(Color::Reset).reversed() } else { span }))
    };
    let block = with_rest(pane(title, true), &shown, rows);
    frame.render_widget(Paragraph::new(shown.map(line).collect::<Vec<_>>()).block(block), area);
}

fn idle(frame: &mut Frame, area: Rect, app: &App, view: &BattleView) {
    let word = match &view.outcome {
        None if app.paused => "Paused".cyan(),
        None => "Gauges are filling".dim(),
        Some(Outcome::Victory(team)) if app.fight.setup.host_teams.contains(team) => "Victory".green().bold(),
        Some(Outcome::Victory(_)) => "Defeat".red().bold(),
        Some(Outcome::Draw) => "Draw".bold(),
        Some(Outcome::Stalemate) => "Stalemate".bold(),
    };
    let block = pane("Commands", false).padding(Padding::top(area.height.saturating_sub(3) / 2));
    frame.render_widget(Paragraph::new(word).centered().block(block), area);
}

fn input_row(rules: &Rules, input: &InputRow, typing: Option<&str>) -> Row {
    let value = match (typing, &input.value) {
        (Some(text), _) => format!(" {text}▏").into(),
        (None, value) if *value == false => " false".dim(),
        (None, value) => format!(" {value}").green(),
    };
    (format!("{}: {}", rules.holder_name(&input.unit), input.name).into(), vec![value])
}

fn choice_row(app: &App, unit: &str, choice: &Choice) -> Row {
    let Choice::Skill(entry) = choice else { return ("Wait".into(), Vec::new()) };
    let costs = entry.costs.iter().map(|(pool, cost)| format!(" {cost} {pool}").light_blue());
    if entry.barred.is_some() {
        return (format!("× {}", entry.name).dim(), costs.map(Stylize::dim).collect());
    }
    (entry.name.clone().into(), foresee(app, &choice.command(unit, 0)).into_iter().chain(costs).collect())
}

fn foresee(app: &App, command: &Command) -> Vec<Span<'static>> {
    app.fight.battle().preview(command).map(|preview| outlook::brief(&preview, command)).unwrap_or_default()
}

/// Why it is barred or what would happen, then its description.
fn describe(app: &App, choice: &Choice, command: &Command, room: Rect) -> Vec<Line<'static>> {
    let width = room.width.into();
    let Choice::Skill(entry) = choice else {
        return wrapped("Ends the turn without acting.", width, Style::new().dim());
    };
    let mut lines = match (&entry.barred, app.fight.battle().preview(command)) {
        (Some(why), _) => wrapped(&format!("Barred: {why}"), width, Color::LightRed),
        (None, Ok(preview)) => outlook::details(app.fight.rules(), &preview, command, width),
        (None, Err(error)) => wrapped(&error.to_string(), width, Color::LightRed),
    };
    let description = wrapped(&entry.description, width, Style::new().italic());
    let kept = usize::from(room.height) - description.len().min(usize::from(room.height) / 2);
    if lines.len() > kept {
        lines.truncate(kept);
        lines.last_mut().into_iter().for_each(|line| line.push_span(" …"));
    }
    lines.extend(description);
    lines
}
