//! The end of a tournament: the champion's name in lights, over the first three on their steps.

use craps_protocol::{
    Name,
    tournament::{Outcome, Row, Tournament},
};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use ratatui::{
    layout::{Constraint, Flex, Layout, Rect},
    style::{Color, Style},
    text::{Line, Span},
    widgets::{Block, Paragraph},
};

use super::{lettering, ranking::ordinal};
use crate::{
    screen::{
        canvas::{Canvas, below, fit, inset, row},
        felt::casino::palette,
    },
    text::tournament::podium,
};

/// Gold, silver and bronze.
const METALS: [u8; 3] = [220, 252, 173];
const CONFETTI: [u8; 5] = [220, 87, 213, 231, 210];
/// There is a piece of confetti for this many cells.
const CELLS_A_PIECE: u32 = 28;

/// The confetti has fallen for `frame` frames.
pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    (tournament, champion): (&Tournament, &Name),
    frame: u32,
) {
    canvas.buffer.set_style(area, palette::FELT);
    let places = podium(tournament);
    let step = (area.height / 12).max(1);
    let name_rows = match area.height {
        ..14 => 1,
        14..30 => lettering::ROWS,
        _ => 2 * lettering::ROWS,
    };
    let heights = [name_rows + 2, 3 * step + 2 + u16::from(area.height >= 14)];
    let stage = Rect { height: area.height.saturating_sub(1), ..area };
    let [top, steps] =
        Layout::vertical(heights.map(Constraint::Length)).flex(Flex::SpaceEvenly).areas(stage);
    lettering::draw(canvas, Rect { height: name_rows, ..top }, champion.as_str(), palette::GOLD);
    let title = format!("Champion of {}", tournament.heading.name);
    let words = [(title, palette::LABEL), (how(tournament, champion), palette::SMALL_PRINT)];
    let lines = words.map(|(text, style)| Line::styled(fit(&text, inset(top).width), style));
    canvas.put(below(top, name_rows), Paragraph::new(lines.to_vec()).centered());

    let width = Constraint::Length((area.width / 4).max(12));
    let [second, first, third] = Layout::horizontal([width; 3]).flex(Flex::Center).areas(steps);
    for ((place, column), who) in (0..).zip([first, second, third]).zip(&places) {
        draw_step(canvas, column, place, (3 - place) * step + 1, who);
    }
    let mut others = Line::default().style(palette::SMALL_PRINT);
    for (place, row) in (4..).zip(places.iter().skip(3)) {
        let next = Span::raw(format!(" {place}. {}  ", row.name));
        if others.width() + next.width() > area.width.into() {
            break;
        }
        others.push_span(next);
    }
    canvas.put(row(area, stage.height), others.centered());
    scatter_confetti(canvas, stage, frame);
}

/// How the title was won.
fn how(tournament: &Tournament, champion: &Name) -> String {
    let last = tournament.pairings.last().filter(|last| last.round > tournament.heading.rounds);
    let Some(last) = last else { return "by the ranking, without a final".to_owned() };
    let mut names = last.players.iter().filter_map(|&player| tournament.name(player));
    let other = names.find(|name| *name != champion).map_or("", Name::as_str);
    match (last.outcome, &last.score[..]) {
        (Some(Outcome::Won(seat)), &[_, _]) => {
            let (won, lost) = (last.score[seat.index()], last.score[seat.other().index()]);
            match won > lost {
                true => format!("after beating {other} in the final, {won} to {lost}"),
                false => format!("after beating {other} in the final"),
            }
        }
        (Some(Outcome::Won(_)), _) => format!("since {other} did not play the final"),
        (Some(Outcome::Drawn), _) => format!("by the ranking, after drawn finals with {other}"),
        _ => "by the ranking, since the final was abandoned".to_owned(),
    }
}

/// A step of `height` rows at the foot of `column`, with its player on top. `place` is from 0.
fn draw_step(canvas: &mut Canvas<'_>, column: Rect, place: u16, height: u16, who: &Row) {
    let metal = Style::new().fg(Color::Indexed(METALS[usize::from(place)])).bold();
    let top = column.height.saturating_sub(height).max(1);
    let name = fit(who.name.as_str(), column.width.saturating_sub(1));
    canvas.put(row(column, top - 1), Line::styled(name, metal).centered());
    // Reversed, so that the steps stand without colour too.
    let (block, face) = (below(column, top), metal.bg(Color::Indexed(16)).reversed());
    canvas.put(block, Block::new().style(face));
    let words =
        [ordinal(u32::from(place) + 1), if place == 0 { "champion" } else { "" }.to_owned()];
    let words = Paragraph::new(words.map(Line::raw).to_vec()).centered();
    canvas
        .put(block.centered_vertically(Constraint::Length(if place == 0 { 2 } else { 1 })), words);
}

/// Fills some of the bare felt, well clear of any letter.
fn scatter_confetti(canvas: &mut Canvas<'_>, area: Rect, frame: u32) {
    let mut rng = StdRng::seed_from_u64(7);
    let bare = canvas.buffer.clone();
    for _ in 0..area.area() / CELLS_A_PIECE {
        let x = rng.random_range(area.left()..area.right());
        let fallen = rng.random_range(0..u32::from(area.height)) + frame / rng.random_range(1..4);
        let y = area.y + (fallen % u32::from(area.height)) as u16;
        let colour = Color::Indexed(CONFETTI[rng.random_range(0..CONFETTI.len())]);
        let piece =
            ['*', '+', '•', '°'][rng.random_range(0..if canvas.theme.unicode { 4 } else { 2 })];
        let mut near = (x.saturating_sub(5)..x + 6).filter_map(|x| bare.cell((x, y)));
        if near.all(|cell| cell.symbol() == " " && cell.modifier.is_empty()) {
            canvas.buffer[(x, y)].set_char(piece).set_fg(colour);
        }
    }
}
