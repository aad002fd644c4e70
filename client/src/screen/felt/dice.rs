//! Two dice with pips, and their tumble.

use std::time::Duration;

use craps_protocol::{Dice, Die, Rules};
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
    widgets::Paragraph,
};

use crate::screen::canvas::{
    Canvas,
    theme::{self, Theme},
};

/// How long each face of a tumble shows. They slow down as the dice settle.
pub(crate) const TUMBLE: [Duration; 7] = {
    const fn ms(millis: u64) -> Duration {
        Duration::from_millis(millis)
    }
    [ms(50), ms(50), ms(60), ms(70), ms(85), ms(105), ms(130)]
};

/// The faces shown in step `step` of a tumble. They depend on `seq` only, so they give nothing away.
pub(crate) fn tumbling(seq: u64, step: usize) -> Dice {
    Dice::from_seed(step as i64, seq)
}

/// Whether the dice can be trusted, for the top row.
pub(crate) fn label(rules: &Rules, verified: bool) -> Span<'static> {
    match rules.dice.is_fair() {
        true if verified => Span::styled("dice verified ✓", theme::GOOD),
        true => Span::raw("fair dice"),
        false => Span::styled("practice dice", theme::BAD.bold()),
    }
}

/// The rows of a die without its upper and lower rim, as it is drawn where it has only those.
pub(crate) const FACE_ROWS: u16 = 3;

/// The columns and rows of one die.
pub(crate) fn size(large: bool) -> (u16, u16) {
    if large { (16, 7) } else { (9, 5) }
}

/// Draws both dice in the middle of `area`'s top; blank ones before the first roll.
pub(crate) fn draw(canvas: &mut Canvas<'_>, area: Rect, dice: Option<Dice>, large: bool) {
    canvas.drawn.dice = Some((area, large));
    let (width, height) = size(large);
    let left = area.x + area.width.saturating_sub(2 * width + 2) / 2;
    let solid = canvas.theme.colour && canvas.theme.unicode;
    for (x, die) in [(left, dice.map(|dice| dice.0)), (left + width + 2, dice.map(|dice| dice.1))] {
        let place = Rect { x, y: area.y, width, height }.intersection(area);
        let rim = u16::from(area.height == FACE_ROWS);
        canvas.put(place, Paragraph::new(face(die, large, solid)).scroll((rim, 0)));
    }
}

/// Both dice as numbers, in 7 columns of one row; blank ones before the first roll.
pub(crate) fn in_a_row(theme: Theme, dice: Option<Dice>) -> Line<'static> {
    let die = |die: Option<Die>| {
        let pips = die.map_or(" ".to_owned(), |die| die.pips().to_string());
        if theme.colour {
            Span::styled(format!(" {pips} "), Style::new().white().on_red().bold())
        } else {
            Span::styled(format!("[{pips}]"), theme::STRONG)
        }
    };
    Line::from(vec![die(dice.map(|dice| dice.0)), " ".into(), die(dice.map(|dice| dice.1))])
}

fn face(die: Option<Die>, large: bool, solid: bool) -> Vec<Line<'static>> {
    let rows = match die.map_or(0, Die::pips) {
        1 => ["...", ".o.", "..."],
        2 => ["..o", "...", "o.."],
        3 => ["..o", ".o.", "o.."],
        4 => ["o.o", "...", "o.o"],
        5 => ["o.o", ".o.", "o.o"],
        6 => ["o.o", "o.o", "o.o"],
        _ => ["..."; 3],
    };
    let (pip, gap) = if large { ("██", "  ") } else { ("●", " ") };
    let (edges, edge, inside) = if solid {
        (["▗", "▄", "▖", "▐", "▌", "▝", "▀", "▘"], theme::BAD, Style::new().white().on_red())
    } else {
        (["╭", "─", "╮", "│", "│", "╰", "─", "╯"], theme::PLAIN, theme::STRONG)
    };
    let across = usize::from(size(large).0 - 2);
    let rim = |at: usize| {
        Line::styled(
            format!("{}{}{}", edges[at], edges[at + 1].repeat(across), edges[at + 2]),
            edge,
        )
    };
    let side = |pips: &str| {
        let pips: String =
            pips.chars().flat_map(|place| [gap, if place == 'o' { pip } else { gap }]).collect();
        Line::from(vec![
            Span::styled(edges[3], edge),
            Span::styled(pips + gap, inside),
            Span::styled(edges[4], edge),
        ])
    };
    let spaced = [rows[0], "...", rows[1], "...", rows[2]];
    let rows = if large { &spaced[..] } else { &rows[..] };
    [rim(0)].into_iter().chain(rows.iter().map(|pips| side(pips))).chain([rim(5)]).collect()
}
