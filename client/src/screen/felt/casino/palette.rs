//! The felt's colours. It has its own background, so they read the same on every terminal.

use craps_protocol::Seat;
use ratatui::style::{Color, Style};

const BLACK: Color = Color::Indexed(16);
const WHITE: Color = Color::Indexed(231);

pub(crate) const FELT: Style = Style::new().bg(Color::Indexed(22)).fg(Color::Indexed(108));
/// Sets the hops apart where no line does.
pub(super) const HOPS: Style = FELT.bg(Color::Indexed(23));
/// The table's rail, under the felt, which sets the lesson apart from the history.
pub(crate) const RAIL: Style = Style::new().bg(Color::Indexed(236)).fg(WHITE);
pub(crate) const FAINT: Style = Style::new().fg(Color::Indexed(249));
pub(super) const GREEN: Style = Style::new().fg(Color::Indexed(120)).bold();
/// The chosen spot. Only white is easy to read on this green.
pub(super) const LIT: Style = Style::new().bg(Color::Indexed(28)).fg(WHITE);
pub(crate) const LABEL: Style = Style::new().fg(WHITE).bold();
pub(crate) const GOLD: Style = Style::new().fg(Color::Indexed(220)).bold();
pub(crate) const RED: Style = Style::new().fg(Color::Indexed(210)).bold();
/// [`RED`] is too dark to read on the felt.
pub(super) const RED_LABEL: Style = Style::new().fg(Color::Indexed(217)).bold();
pub(crate) const SMALL_PRINT: Style = Style::new().fg(Color::Indexed(194));
/// The faintest in which a figure is still easy to read on the felt.
pub(super) const FAINT_PRINT: Style = Style::new().fg(Color::Indexed(151));
// Reversed, so that the puck and the chips stand out without colour too.
pub(super) const PUCK_ON: Style = Style::new().fg(WHITE).bg(BLACK).reversed().bold();
pub(super) const AHEAD: Style = Style::new().fg(Color::Indexed(220)).bg(BLACK).reversed().bold();
/// A number that has come for a bonus bet.
pub(super) const LAMP: Style = AHEAD;
pub(super) const PUCK_OFF: Style = Style::new().fg(BLACK).bg(WHITE).reversed().bold();

pub(super) fn seat(seat: Seat) -> Color {
    Color::Indexed(if seat == Seat::ZERO { 87 } else { 213 })
}

/// What a roll did to a bet: a chip's colours the other way round, so that it shows whose it was.
pub(super) fn result(owner: Seat) -> Style {
    Style::new().fg(seat(owner)).bg(BLACK)
}

pub(super) fn chip(owner: Seat) -> Style {
    result(owner).reversed()
}
