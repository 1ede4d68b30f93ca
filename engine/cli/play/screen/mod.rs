//! Lays the screen out.

mod bars;
mod log;
mod menu;
mod outlook;
mod pages;
mod parts;
mod roster;

use ratatui::{
    Frame,
    layout::{
        Constraint::{Fill, Length},
        Layout,
    },
    widgets::{Paragraph, Wrap},
};
use turnwright::printable;

use super::app::{App, Mode};

const SMALLEST: (u16, u16) = (50, 16);

pub fn draw(frame: &mut Frame, app: &mut App) {
    let area = frame.area();
    if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
        let text = format!("Too small: the battle needs {}x{}. q quits.", SMALLEST.0, SMALLEST.1);
        return frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), area);
    }
    let view = app.fight.battle().view();
    let shared = u16::from(!bars::shared(app, &view).is_empty());
    let [title, order, field, body, keys] =
        Layout::vertical([Length(1), Length(1), Length(shared), Fill(1), Length(1)]).areas(area);
    bars::title(frame, title, app, &view);
    bars::order(frame, order, app, &view);
    bars::shared_line(frame, field, app, &view);
    bars::keys(frame, keys, app, &view);

    let [teams, below] = Layout::vertical([Length(roster::height(app, &view, body.height)), Fill(1)]).areas(body);
    match app.mode {
        Mode::Help => pages::help(frame, body, app),
        Mode::Problem => pages::problem(frame, body, app),
        Mode::Examine(row) => {
            let shown = view.units.get(row).or(view.units.last());
            roster::draw(frame, teams, app, &view, shown.map(|unit| unit.id.as_str()));
            shown.into_iter().for_each(|unit| pages::unit(frame, below, app, &view, unit));
        }
        Mode::Log(row) => {
            let [lines, why] = Layout::vertical([Fill(1), Fill(1)]).areas(body);
            let row = row.min(app.fight.log.len().saturating_sub(1));
            log::browse(frame, lines, app, row);
            pages::explanation(frame, why, app, row);
        }
        Mode::Menu | Mode::Options | Mode::Target(_) | Mode::Inputs { .. } => {
            let details = if below.height >= 16 { 6 } else { 2 };
            let [panes, details] = Layout::vertical([Fill(1), Length(details)]).areas(below);
            let [left, right] = Layout::horizontal([Length((area.width * 2 / 5).min(44)), Fill(1)]).areas(panes);
            let aimed = menu::draw(frame, left, details, app, &view);
            roster::draw(frame, teams, app, &view, aimed.as_deref());
            log::recent(frame, right, app);
        }
    }
    // Any of it may have come from a pack.
    for cell in frame.buffer_mut().content.iter_mut().filter(|cell| cell.symbol().len() > 1) {
        cell.set_symbol(&printable(cell.symbol()));
    }
}
