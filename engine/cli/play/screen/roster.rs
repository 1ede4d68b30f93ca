//! The two sides: each unit's HP, gauge, other pools and effects.

use ratatui::{prelude::*, widgets::Paragraph};
use turnwright::{BattleView, Happening, PoolView, UnitView};

use super::{
    menu::{foresee, option_name},
    parts::{ACCENT, FAINT, bar, chip, chips, fit, pane, window, with_rest},
};
use crate::play::app::App;

const BORDERS: usize = 2;

/// The player's first team, and everyone else, each in line-up order and then its reserve.
fn sides<'a>(app: &App, view: &'a BattleView) -> [Vec<&'a UnitView>; 2] {
    let present = view.units.iter().filter(|unit| !unit.gone);
    let sides: (Vec<_>, _) = present.partition(|unit| app.fight.setup.host_teams.first() == Some(&unit.team));
    <[_; 2]>::from(sides).map(|mut side| {
        side.sort_by_key(|unit| (&unit.team, unit.reserve, unit.rank));
        side
    })
}

fn longest(sides: &[Vec<&UnitView>; 2]) -> usize {
    sides[0].len().max(sides[1].len()).max(1)
}

/// The share of `room` that the teams take: two lines a unit if that leaves enough, else one.
pub fn height(app: &App, view: &BattleView, room: u16) -> u16 {
    let most = (room / 2).max(room.saturating_sub(8).min(12));
    let (units, most) = (longest(&sides(app, view)), usize::from(most));
    (if 2 * units + BORDERS <= most { 2 * units + BORDERS } else { most.min(units + BORDERS) }) as u16
}

/// `marked` is the unit under the cursor.
pub fn draw(frame: &mut Frame, area: Rect, app: &App, view: &BattleView, marked: Option<&str>) {
    let (sides, inner_height) = (sides(app, view), usize::from(area.height).saturating_sub(BORDERS));
    let lines_each = if 2 * longest(&sides) <= inner_height { 2 } else { 1 };
    let sides: Vec<_> = sides.iter().filter(|side| !side.is_empty()).collect();
    for (&units, &area) in sides.iter().zip(&*Layout::horizontal(vec![Constraint::Fill(1); sides.len()]).split(area)) {
        let mut teams: Vec<_> = units.iter().map(|unit| format!("team:{}", unit.team)).collect();
        teams.dedup();
        let teams: Vec<_> = teams.iter().map(|team| app.fight.rules().holder_name(team)).collect();
        let place = |id: Option<&str>| units.iter().position(|unit| Some(unit.id.as_str()) == id);
        let cursor = place(marked).or(place(app.unit.as_deref())).or(units.iter().position(|unit| unit.alive));
        let shown = window(units.len(), cursor.unwrap_or(0), inner_height / lines_each);
        let block = with_rest(pane(teams.join(", "), false), &shown, units.len());
        let columns = Columns::new(units, block.inner(area).width.into(), lines_each == 1);
        let lines = units[shown].iter().flat_map(|unit| {
            let (first, second) = (columns.health(app, view, unit, marked), columns.condition(app, unit));
            [first, second].into_iter().take(lines_each)
        });
        frame.render_widget(Paragraph::new(lines.collect::<Vec<_>>()).block(block), area);
    }
}

/// Widths that line a side's units up.
struct Columns {
    whole: usize,
    name: usize,
    bar: usize,
    numbers: usize,
    /// The gauge and effects share the first line.
    compact: bool,
    with_max: bool,
}

fn numbers(pool: &PoolView, with_max: bool) -> String {
    pool.max.filter(|_| with_max).map_or(pool.value.to_string(), |max| format!("{}/{max}", pool.value))
}

fn share(pool: &PoolView) -> f64 {
    pool.max.map_or(f64::from(pool.value > 0.0), |max| pool.value / max.max(1.0))
}

/// The net change in a unit's HP since the last command.
fn recent_change(app: &App, id: &str) -> f64 {
    let changes = app.fight.log[app.fight.fresh..].iter().filter_map(|entry| match &entry.event.as_ref()?.kind {
        Happening::Damage { target: unit, pool, from, to, .. }
        | Happening::Healed { target: unit, pool, from, to, .. }
        | Happening::PoolChanged { unit, pool, from, to, .. } => (unit == id && pool == "hp").then_some(to - from),
        _ => None,
    });
    changes.sum()
}

impl Columns {
    fn new(units: &[&UnitView], whole: usize, compact: bool) -> Self {
        let name =
            units.iter().map(|unit| Span::raw(&unit.name).width()).max().unwrap_or(0).clamp(6, (whole / 3).max(6));
        let with_max = whole >= if compact { 50 } else { 32 };
        let numbers = units.iter().map(|unit| numbers(&unit.pools[0], with_max).len()).max().unwrap_or(0);
        let room = whole.saturating_sub(name + numbers + if compact { 4 } else { 9 });
        Self { whole, name, numbers, compact, with_max, bar: if compact { (room / 3).min(12) } else { room.min(30) } }
    }

    fn health(&self, app: &App, view: &BattleView, unit: &UnitView, marked: Option<&str>) -> Line<'static> {
        let (hp, is_marked) = (&unit.pools[0], marked == Some(&unit.id));
        let name = Span::from(fit(&unit.name, self.name));
        let (sign, name) = match () {
            () if is_marked => ("» ", name.bold().reversed()),
            () if app.unit.as_ref() == Some(&unit.id) => ("▶ ", name.fg(ACCENT).bold()),
            () if view.pending.contains(&unit.id) => ("• ", name.bold()),
            () if !unit.alive => ("  ", name.fg(FAINT).crossed_out()),
            () if unit.reserve => ("  ", name.dim()),
            () => ("  ", name),
        };
        let color = match share(hp) {
            ..0.25 => Color::Red,
            0.25..0.5 => Color::Yellow,
            _ => Color::Green,
        };
        let mut line = Line::from(vec![sign.fg(ACCENT), name, " ".into()]);
        line.extend(bar(share(hp), self.bar, ["▆", "▁"], color));
        line.push_span(format!(" {:>1$} ", numbers(hp, self.with_max), self.numbers).fg(if unit.alive {
            Color::Reset
        } else {
            FAINT
        }));
        let change = recent_change(app, &unit.id);
        if self.compact {
            line.extend(gauge(unit, 3));
            line.extend(chips(
                plans(app, unit).chain(effects(unit)).collect(),
                self.whole.saturating_sub(line.width()),
            ));
        } else if change != 0.0 {
            line.push_span(format!("{change:+}").fg(if change < 0.0 { Color::LightRed } else { Color::Green }));
        }
        line
    }

    fn condition(&self, app: &App, unit: &UnitView) -> Line<'static> {
        let mut line = Line::from("  ");
        line.extend(gauge(unit, self.name));
        if !unit.alive {
            line.push_span("knocked out ".fg(FAINT));
        }
        let pools = unit.pools.iter().skip(1).filter(|(id, pool)| *id != "ctr" && pool.max != Some(0.0) && unit.alive);
        let pools = pools.map(|(id, pool)| format!("{id} {}", pool.value).light_blue());
        line.extend(chips(
            plans(app, unit).chain(pools).chain(effects(unit)).collect(),
            self.whole.saturating_sub(line.width()),
        ));
        line
    }
}

/// That it is in reserve; or what it is known to be about to do, and what that would come to.
fn plans(app: &App, unit: &UnitView) -> impl Iterator<Item = Span<'static>> {
    let intent = unit.intent.as_ref().map(|command| {
        let skill = command.skill.as_ref().map_or("Wait".to_owned(), |skill| app.fight.rules().skill_name(skill));
        let option = command.option.as_ref().map(|option| format!(" {}", option_name(app, option)));
        format!("→ {skill}{}{}", option.unwrap_or_default(), Line::from(foresee(app, command))).yellow()
    });
    (unit.reserve && unit.alive).then(|| "in reserve".dim()).into_iter().chain(intent)
}

/// Nothing under rounds.
fn gauge(unit: &UnitView, width: usize) -> Vec<Span<'static>> {
    let Some(counter) = unit.pools.get("ctr").filter(|_| unit.alive && !unit.reserve) else { return Vec::new() };
    let color = if share(counter) >= 1.0 { ACCENT } else { Color::Blue };
    bar(share(counter), width, ["━", "─"], color).into_iter().chain([" ".into()]).collect()
}

/// Those that run out come first, since there may not be room for all.
fn effects(unit: &UnitView) -> impl Iterator<Item = Span<'static>> {
    let (timed, lasting): (Vec<_>, Vec<_>) = unit.effects.iter().partition(|effect| effect.time_left.is_some());
    timed.into_iter().chain(lasting).map(chip)
}
