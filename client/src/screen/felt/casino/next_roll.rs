//! The strip that shows what each total on the next roll would do to a player's chips.

use std::cmp::Reverse;

use craps_protocol::{
    Dice,
    casino::{Layout, Spot, TableState},
};
use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{chips::signed, palette};
use crate::{
    coach::Chase,
    screen::canvas::{Canvas, inset, row},
};

const TITLE: &str = " next roll ";
/// Marks a total that would leave the player ahead.
pub(crate) const AHEAD: &str = "▲";

/// The totals go on the felt's lower edge, which is the row above `area`, and the amounts in it.
pub(crate) fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    bets: &Layout,
    table: TableState,
    chase: Option<&Chase>,
) {
    canvas.buffer.set_style(row(area, 0), palette::RAIL);
    let area = inset(row(area, 0));
    let edge = Rect { y: area.y.saturating_sub(1), ..area };
    canvas.put(edge, Span::raw("─".repeat(edge.width.into())));
    let title = chase.map(|chase| match chase.rolls_left {
        1 => " last call ".to_owned(),
        left => format!(" {left} to go "),
    });
    canvas.put(edge, title.map_or(Span::raw(TITLE), |title| Span::styled(title, palette::GOLD)));
    canvas.put(area, Span::styled(" your chips", palette::FAINT));
    let start = TITLE.len() as u16;
    let across = area.width.saturating_sub(start);
    let width = across / 11;
    // An amount may fill its columns if its neighbours leave a gap.
    let widths: Vec<_> = outcomes(bets, table, width).map(|(.., amount)| amount.width()).collect();
    let touch = widths.windows(2).any(|pair| pair[0] + pair[1] + 2 > 2 * usize::from(width));
    let room = width.saturating_sub(touch.into());
    for (column, (total, _, amount)) in (0..).zip(outcomes(bets, table, room)) {
        let x = area.x + start + column * across / 11;
        let total =
            marked(total, chase, " ").unwrap_or(Span::styled(format!(" {total} "), palette::LABEL));
        canvas.put(Rect { x, width, ..edge }, total.into_centered_line());
        canvas.put(Rect { x, width, ..area }, amount.centered());
    }
}

/// As many of the largest swings as fit one row of `width`.
pub(crate) fn in_a_row(
    bets: &Layout,
    table: TableState,
    chase: Option<&Chase>,
    width: u16,
) -> Line<'static> {
    let ways = |total: u8| 6 - i128::from(total.abs_diff(7));
    let mut swings: Vec<_> =
        outcomes(bets, table, width).filter(|&(_, gain, _)| gain != 0).collect();
    swings.sort_by_key(|&(total, gain, _)| {
        Reverse((marked(total, chase, "").is_some(), gain.abs() * ways(total)))
    });
    let mut line = Line::raw("Next");
    for (total, _, amount) in swings {
        let total = marked(total, chase, "").unwrap_or(Span::raw(total.to_string()));
        if line.width() + total.width() + amount.width() + 2 >= width.into() {
            line.push_span("…");
            break;
        }
        line.extend([" ".into(), total, ":".into()].into_iter().chain(amount));
    }
    line
}

fn marked(total: u8, chase: Option<&Chase>, air: &str) -> Option<Span<'static>> {
    let is_ahead = chase?.ahead_on.contains(&total);
    is_ahead.then(|| Span::styled(format!("{air}{AHEAD}{total}{air}"), palette::AHEAD))
}

/// Each total, its gain, and that as text. Where the dice make a difference, it is the likeliest
/// gain, or the lowest of those, with a dagger. With hops it is the lowest and the highest, if
/// those fit `width`.
fn outcomes(
    bets: &Layout,
    table: TableState,
    width: u16,
) -> impl Iterator<Item = (u8, i128, Line<'static>)> {
    let has_hops = bets.bets().any(|(spot, _)| matches!(spot, Spot::Hop(_)));
    (2..=12).map(move |total| {
        let ways = Dice::all().filter(|dice| dice.total() == total);
        let mut gains: Vec<_> = ways.map(|dice| table.gain(bets, dice)).collect();
        gains.sort_unstable();
        let (low, high) = (gains[0], gains[gains.len() - 1]);
        let range =
            Line::from(vec![amount(low, ""), Span::styled("/", palette::FAINT), amount(high, "")]);
        if has_hops && low < high && range.width() <= width.into() {
            return (total, if -low > high { low } else { high }, range);
        }
        let likeliest = gains.chunk_by(i128::eq).min_by_key(|same| Reverse(same.len()));
        let usual = likeliest.map_or(low, |same| same[0]);
        (total, usual, amount(usual, if low == high { "" } else { "†" }).into())
    })
}

fn amount(gain: i128, mark: &str) -> Span<'static> {
    match gain {
        0 => Span::styled(format!("0{mark}"), palette::FAINT),
        1.. => Span::styled(signed(gain) + mark, palette::GREEN),
        _ => Span::styled(signed(gain) + mark, palette::RED),
    }
}
