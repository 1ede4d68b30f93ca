//! The single lines at the top and bottom.

use ratatui::prelude::*;
use turnwright::BattleView;

use super::parts::{ACCENT, FAINT, chip, chips};
use crate::play::app::{App, Mode};

const TURNS_AHEAD: usize = 16;

pub fn title(frame: &mut Frame, area: Rect, app: &App, view: &BattleView) {
    let time = app.fight.rules().scheduler().show_time(view.tick, view.round);
    let mut spans = vec![format!(" {} ", app.fight.battle().encounter()).fg(ACCENT).bold().reversed()];
    let place = view.sequence.as_ref().map(|sequence| format!(" battle {} of {} ·", sequence.battle, sequence.battles));
    spans.push(format!("{} turn {} · {time}", place.unwrap_or_default(), view.turn).into());
    spans.push(format!(" · seed {} ", app.fight.setup.seed).dim());
    frame.render_widget(Line::from(spans), area);
    let paused = (app.is_real_time() && !app.clock_runs() && view.outcome.is_none()).then(|| " PAUSED ".cyan());
    let broken = app.problem.as_ref().map(|_| " ! broken edit ".red());
    let flags = paused.into_iter().chain(broken).map(|flag| flag.bold().reversed());
    frame.render_widget(Line::from_iter(flags).right_aligned(), area);
}

pub fn order(frame: &mut Frame, area: Rect, app: &App, view: &BattleView) {
    let mut line = Line::from(" Next ".dim());
    for (index, id) in app.fight.battle().forecast(TURNS_AHEAD).iter().enumerate() {
        let own = view.units.iter().any(|unit| unit.id == *id && app.fight.setup.host_teams.contains(&unit.team));
        let name = app.fight.battle().holder_name(id).fg(if own { Color::LightBlue } else { Color::LightRed });
        if line.width() + name.width() + 3 > area.width.into() {
            break;
        }
        line.extend((index > 0).then(|| " › ".fg(FAINT)).into_iter().chain([name]));
    }
    if line.spans.len() > 1 {
        frame.render_widget(line, area);
    }
}

/// The stock of the player's teams, and the effects of the field, the teams and the positions.
pub fn shared(app: &App, view: &BattleView) -> Vec<Span<'static>> {
    let own = view.team_pools.iter().filter(|(team, _)| app.fight.setup.host_teams.contains(team));
    let stock = own
        .flat_map(|(_, pools)| pools)
        .map(|(id, pool)| format!("{} {} ", app.fight.rules().pool_name(id), pool.value).light_blue());
    let held = view.effects.iter().map(|effect| {
        let chip = chip(effect);
        Span::styled(format!("{}: {} ", app.fight.rules().holder_name(&effect.holder), chip.content), chip.style)
    });
    stock.chain(held).collect()
}

pub fn shared_line(frame: &mut Frame, area: Rect, app: &App, view: &BattleView) {
    let spans = chips(shared(app, view), usize::from(area.width) - 1);
    frame.render_widget(Line::from_iter([" ".into()].into_iter().chain(spans)), area);
}

/// The latest notice, or else the keys that matter most now.
pub fn keys(frame: &mut Frame, area: Rect, app: &App, view: &BattleView) {
    if let Some(notice) = &app.notice {
        let color = if notice.good { Color::Green } else { Color::LightRed };
        return frame.render_widget(format!(" {}", notice.text).fg(color).bold(), area);
    }
    let (pause, has_inputs) = (if app.paused { "resume" } else { "pause" }, !app.fight.rules().inputs().is_empty());
    let keys = match app.mode {
        Mode::Menu | Mode::Options | Mode::Target(_) => vec![
            app.choice().is_some().then_some(("enter", "choose")),
            (app.mode != Mode::Menu).then_some(("esc", "back")),
            (app.clock_runs() || app.paused).then_some(("space", pause)),
            (view.pending.len() > 1).then_some(("tab", "unit")),
            (app.can_move() && app.unit.is_some()).then_some(("m", "move")),
            has_inputs.then_some(("i", "inputs")),
            Some(("l", "log")),
            Some(("e", "examine")),
            Some(("u", "undo")),
            Some(("s", "save")),
            view.outcome.as_ref().map(|_| ("R", "restart")),
        ],
        Mode::Log(_) => [("↑↓", "line"), ("←→", "scroll"), ("esc", "back")].map(Some).into(),
        Mode::Examine(_) => [("↑↓", "unit"), ("←→", "scroll"), ("esc", "back")].map(Some).into(),
        Mode::Inputs { typing: Some(_), .. } => [("enter", "set"), ("esc", "cancel")].map(Some).into(),
        Mode::Inputs { .. } => [("enter", "flip or type"), ("←→", "step"), ("esc", "back")].map(Some).into(),
        Mode::Help | Mode::Problem => [("↑↓", "scroll"), ("esc", "back")].map(Some).into(),
    };
    let hint = |(key, what): (&str, &str)| [format!(" {key} ").fg(ACCENT), format!("{what} ").dim()];
    let (help, mut line) =
        (Line::from_iter([("q", "quit"), ("?", "help")].map(hint).concat()).right_aligned(), Line::default());
    for spans in keys.into_iter().flatten().map(hint) {
        if line.width() + spans[0].width() + spans[1].width() + help.width() <= area.width.into() {
            line.extend(spans);
        }
    }
    frame.render_widget(line, area);
    frame.render_widget(help, area);
}
