//! The list that the player picks from, and the details of the row under the cursor.

use ratatui::{
    prelude::*,
    widgets::{Block, Padding, Paragraph},
};
use serde_json::Value as Json;
use turnwright::{Battle, BattleView, Command, Outcome};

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
    let (battle, rules, choices) = (app.fight.battle(), app.fight.rules(), app.choices());
    let unit = app.unit.as_deref().unwrap_or_default();
    let block = if details.height > 2 { pane("Details", false) } else { Block::new().padding(Padding::horizontal(1)) };
    let (mut said, mut aimed, room) = (Vec::new(), None, block.inner(details));
    match (&app.mode, app.choice()) {
        (Mode::Inputs { row, typing }, _) => {
            let inputs = InputRow::all(&app.fight);
            aimed = inputs.get(*row).map(|input| input.unit.clone());
            list(frame, area, "Inputs", inputs.len(), *row, |index| {
                input_row(battle, &inputs[index], typing.as_deref().filter(|_| index == *row))
            });
            said = wrapped(
                "Scripts read these with unit.input. A value holds until you change it.",
                room.width.into(),
                Style::new().dim(),
            );
        }
        (_, Some(Choice::NextBattle)) => {
            list(frame, area, &verdict(app, view).content, 1, 0, |_| ("Go on to the next battle".into(), Vec::new()));
        }
        (_, Some(Choice::Answer(answer))) => {
            let prompt = view
                .question
                .as_ref()
                .map(|question| question.prompt.clone().unwrap_or_else(|| format!("{}?", question.name)));
            let title = format!("{}: {}", battle.holder_name(unit), prompt.unwrap_or_default());
            list(frame, area, &title, choices.len(), app.row, |index| choice_row(app, unit, &choices[index]));
            said = wrapped(&title, room.width.into(), Color::Yellow);
            aimed = answer.as_str().map(str::to_owned);
        }
        (Mode::Options, Some(choice)) => {
            let command = choice.command(unit, 0);
            let title = rules.skill_name(command.skill.as_deref().unwrap_or_default());
            list(frame, area, &title, choice.options().len(), app.option, |index| {
                let outlook = choice.with_option(index).map(|choice| foresee(app, &choice.command(unit, 0)));
                (option_name(app, &choice.options()[index]).into(), outlook.unwrap_or_default())
            });
            said = describe(app, &choice, &command, room);
        }
        (&Mode::Target(row), Some(choice)) => {
            let (targets, command) = (choice.targets(), choice.command(unit, row));
            let title = format!("{} on", rules.skill_name(command.skill.as_deref().unwrap_or_default()));
            list(frame, area, &title, targets.len(), row, |index| {
                (battle.holder_name(&targets[index]).into(), foresee(app, &choice.command(unit, index)))
            });
            said = describe(app, &choice, &command, room);
            aimed = command.target;
        }
        (_, Some(choice)) => {
            let actions = (view.actions_left > 1).then(|| format!(", {} actions", view.actions_left));
            let moving = if app.moved { ", moving" } else { "" };
            let title = format!("{}{}{moving}", battle.holder_name(unit), actions.unwrap_or_default());
            list(frame, area, &title, choices.len(), app.row, |index| choice_row(app, unit, &choices[index]));
            said = describe(app, &choice, &choice.command(unit, 0), room);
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

fn verdict(app: &App, view: &BattleView) -> Span<'static> {
    if let Some(ending) = &view.ending {
        return app.fight.rules().outcome_name(ending).bold();
    }
    match &view.outcome {
        None if app.paused => "Paused".cyan(),
        None => "Gauges are filling".dim(),
        Some(Outcome::Victory(team)) if app.fight.setup.host_teams.contains(team) => "Victory".green().bold(),
        Some(Outcome::Victory(_)) => "Defeat".red().bold(),
        Some(Outcome::Draw) => "Draw".bold(),
        Some(Outcome::Stalemate) => "Stalemate".bold(),
    }
}

fn idle(frame: &mut Frame, area: Rect, app: &App, view: &BattleView) {
    let block = pane("Commands", false).padding(Padding::top(area.height.saturating_sub(3) / 2));
    frame.render_widget(Paragraph::new(verdict(app, view)).centered().block(block), area);
}

fn input_row(battle: &Battle, input: &InputRow, typing: Option<&str>) -> Row {
    let value = match (typing, &input.value) {
        (Some(text), _) => format!(" {text}▏").into(),
        (None, value) if *value == false => " false".dim(),
        (None, value) => format!(" {value}").green(),
    };
    (format!("{}: {}", battle.holder_name(&input.unit), input.name).into(), vec![value])
}

/// A unit goes by the name that it has in this battle.
pub fn option_name(app: &App, option: &Json) -> String {
    let (battle, rules) = (app.fight.battle(), app.fight.rules());
    let own =
        option.as_str().map(|id| (battle.holder_name(id), rules.holder_name(id))).filter(|(own, usual)| own != usual);
    own.map_or_else(|| rules.option_name(option), |(own, _)| own)
}

fn choice_row(app: &App, unit: &str, choice: &Choice) -> Row {
    let entry = match choice {
        Choice::Skill(entry, _) => entry,
        Choice::Answer(answer) => return (option_name(app, answer).into(), Vec::new()),
        _ => return ("Wait".into(), Vec::new()),
    };
    let cost = |(pool, cost)| match entry.stock.get(pool) {
        Some(left) => format!(" {cost} of {left}"),
        None => format!(" {cost} {pool}"),
    };
    let costs = entry.costs.iter().map(cost).map(Stylize::light_blue);
    if entry.barred.is_some() {
        return (format!("× {}", entry.name).dim(), costs.map(Stylize::dim).collect());
    }
    // What it does depends on the option.
    let outlook = if entry.options.is_empty() { foresee(app, &choice.command(unit, 0)) } else { vec![" ›".dim()] };
    let free = (!entry.ends_turn).then(|| " free".green());
    (entry.name.clone().into(), outlook.into_iter().chain(costs).chain(free).collect())
}

pub fn foresee(app: &App, command: &Command) -> Vec<Span<'static>> {
    app.fight.battle().preview(command).map(|preview| outlook::brief(&preview, command)).unwrap_or_default()
}

/// Why it is barred or what would happen, then its description.
fn describe(app: &App, choice: &Choice, command: &Command, room: Rect) -> Vec<Line<'static>> {
    let width = room.width.into();
    let Choice::Skill(entry, _) = choice else {
        return wrapped("Ends the turn without acting.", width, Style::new().dim());
    };
    let mut lines = match (&entry.barred, app.fight.battle().preview(command)) {
        (Some(why), _) => wrapped(&format!("Barred: {why}"), width, Color::LightRed),
        (None, _) if app.mode == Mode::Menu && !entry.options.is_empty() => Vec::new(),
        (None, Ok(preview)) => outlook::details(app.fight.battle(), &preview, command, width),
        (None, Err(error)) => wrapped(&error.to_string(), width, Color::LightRed),
    };
    let script = entry.script.as_ref().map_or("", |script| &script.description);
    let description = wrapped(format!("{} {script}", entry.description).trim(), width, Style::new().italic());
    let kept = usize::from(room.height) - description.len().min(usize::from(room.height) / 2);
    if lines.len() > kept {
        lines.truncate(kept);
        lines.last_mut().into_iter().for_each(|line| line.push_span(" …"));
    }
    lines.extend(description);
    lines
}
