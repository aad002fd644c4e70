//! Small, tall, all and fire: the numbers that light up as they come, and the fuss over a win.

use craps_protocol::{
    Point, Seat,
    casino::{BetKind, Fate, Run, Spot},
};
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
    widgets::{Clear, Paragraph},
};

use super::{Felt, Motion, grid::Grid, palette};
use crate::{
    screen::{
        canvas::{Canvas, below, fit, wrapped},
        felt::player_box::grouped,
    },
    text::casino::spots,
};

/// How many steps the lights take round the felt after a win.
const LIGHT_STEPS: f32 = 12.0;

/// The numbers that a bonus bet counts, each with whether it has come. None for any other spot.
pub(crate) fn progress(spot: Spot, run: Run) -> Vec<(u8, bool)> {
    match spot.kind() {
        BetKind::EachOf(totals, _) => {
            totals.iter().map(|&total| (total, run.totals_rolled().any(|t| t == total))).collect()
        }
        BetKind::Fire => {
            Point::ALL.map(|point| (point.total(), run.points_made().any(|p| p == point))).to_vec()
        }
        _ => Vec::new(),
    }
}

/// A bonus bet that the latest roll paid.
pub(super) struct Win {
    seat: Seat,
    pub spot: Spot,
    paid: u64,
}

/// The largest first.
pub(super) fn wins(felt: &Felt<'_>) -> Vec<Win> {
    let Some((thrown, table)) = felt.landed() else { return Vec::new() };
    let mut wins = Vec::new();
    for (seat, bets) in felt.state.seats().zip(&thrown.bets) {
        for (spot, amount) in bets.bets() {
            if let BetKind::EachOf(..) | BetKind::Fire = spot.kind()
                && let Fate::Wins(paid) = table.fate(spot, amount, thrown.dice)
            {
                wins.push(Win { seat, spot, paid });
            }
        }
    }
    wins.sort_by_key(|win| std::cmp::Reverse(win.paid));
    wins
}

/// What follows the name of a bonus bet: its numbers, or their count where those do not fit.
pub(super) fn lamps(felt: &Felt<'_>, spot: Spot, narrow: bool) -> Vec<Span<'static>> {
    let has_won = wins(felt).iter().any(|win| win.spot == spot);
    let run = match felt.landed() {
        // The seven-out that pays fire has also cleared its points.
        Some((thrown, before)) if has_won && thrown.dice.total() == 7 => before.run,
        _ => felt.state.table().run,
    };
    let counts_for = |bet| felt.bets.iter().any(|bets| bets.on(bet) > 0);
    let is_bet = has_won || counts_for(spot) || (spot != Spot::Fire && counts_for(Spot::All));
    let lit = if is_bet { palette::LAMP } else { palette::LABEL };
    let numbers = progress(spot, run);
    let come = numbers.iter().filter(|(_, has_come)| *has_come).count();
    let lamp = |text, is_lit| {
        [Span::raw(" "), Span::styled(text, if is_lit { lit } else { palette::FAINT_PRINT })]
    };
    match numbers.len() {
        0 => Vec::new(),
        all if narrow || spot == Spot::All => lamp(format!("{come}/{all}"), come > 0).to_vec(),
        _ => {
            numbers.iter().flat_map(|(number, is_lit)| lamp(number.to_string(), *is_lit)).collect()
        }
    }
}

/// After a win, turns the felt's lines to gold, with lights that run along them at first.
pub(super) fn light_up(felt: &Felt<'_>, canvas: &mut Canvas<'_>, grid: &Grid) {
    if wins(felt).is_empty() {
        return;
    }
    for at in grid.felt.intersection(canvas.area).positions() {
        let is_light = match felt.motion {
            // The strip writes over the lowest row.
            _ if at.y + 1 == grid.felt.bottom() => false,
            Motion::Travelling(part) => (at.x + at.y + (part * LIGHT_STEPS) as u16) % 6 < 2,
            Motion::Still | Motion::Tumbling(_) => false,
        };
        let cell = &mut canvas.buffer[at];
        if cell.symbol().starts_with(|symbol| ('─'..='╿').contains(&symbol)) {
            cell.set_style(if is_light { palette::LAMP } else { palette::GOLD });
        }
    }
}

/// After a win, says so across the first `rows` of `area`. Returns the rest.
pub(crate) fn announce(felt: &Felt<'_>, canvas: &mut Canvas<'_>, area: Rect, rows: u16) -> Rect {
    let wins = wins(felt);
    let told = felt.state.seats().filter_map(|seat| {
        let theirs = || wins.iter().filter(move |win| win.seat == seat);
        let names: Vec<_> = theirs().map(|win| spots::label(win.spot).to_uppercase()).collect();
        let paid = grouped(theirs().fold(0, |sum, win| win.paid.saturating_add(sum)));
        let name = fit(&felt.state.name(seat).to_string(), area.width / 6);
        (!names.is_empty()).then(|| format!("{name} wins {paid} on {}!", names.join(" and ")))
    });
    let told = told.collect::<Vec<_>>().join(" ");
    if told.is_empty() {
        return area;
    }
    let mut lines = wrapped(&told, area.width, Style::new());
    if let [line] = &mut lines[..] {
        let stars =
            "* ".repeat((usize::from(area.width).saturating_sub(line.width() + 2) / 4).min(5));
        *line = Line::raw(format!("{stars} {told}  {}", stars.trim_end()));
    }
    let banner = Rect { height: rows.min(area.height), ..area };
    canvas.put(banner, Clear);
    let middle = banner.height.saturating_sub(lines.len() as u16) / 2;
    canvas.buffer.set_style(banner, palette::LAMP);
    canvas.put(below(banner, middle), Paragraph::new(lines).centered());
    below(area, rows)
}
