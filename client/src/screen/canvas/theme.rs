//! Colours, and what is left of the screen without colour or without Unicode.

use craps_protocol::Seat;
use ratatui::{
    buffer::Buffer,
    style::{Color, Style},
};
use unicode_normalization::UnicodeNormalization;

use crate::environment::Environment;

// Of the 16 colours, only these read on both dark and light backgrounds.
pub(crate) const GOOD: Style = Style::new().green();
pub(crate) const BAD: Style = Style::new().red();
pub(crate) const OWN: Style = Style::new().cyan();
pub(crate) const PLAIN: Style = Style::new();
pub(crate) const STRONG: Style = Style::new().bold();
pub(crate) const QUIET: Style = Style::new().dim();
pub(crate) const CHOSEN: Style = Style::new().reversed().bold();

/// Marks whoever has the dice. Like every mark, it means nothing else: `▶` is what is chosen, `●` a
/// game won, `★` a claimed name, and `…` that there is more.
pub(crate) const HAS_DICE: &str = "◆";

const FILLERS: [char; 4] = ['\u{115f}', '\u{1160}', '\u{3164}', '\u{ffa0}'];

pub(crate) fn seat(seat: Seat) -> Style {
    if seat == Seat::ZERO { Style::new().cyan() } else { Style::new().magenta() }
}

/// A win or a loss of `whose`. Green and red are good and bad news, so the opponent of `you` keeps
/// their own colour.
pub(crate) fn outcome(whose: Seat, won: bool, you: Option<Seat>) -> Style {
    match won {
        _ if you == Some(whose.other()) => seat(whose),
        true => GOOD,
        false => BAD,
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Theme {
    pub colour: bool,
    pub unicode: bool,
    pub animated: bool,
    /// Whether dice may be called verified. An ssh guest has only the word of the ssh server for that.
    pub verifies_dice: bool,
}

impl Theme {
    pub(crate) fn of(env: &Environment) -> Self {
        Self {
            colour: env.variables.colour,
            unicode: env.shows_unicode(),
            animated: !env.flags.no_animation,
            verifies_dice: env.guest().is_none(),
        }
    }

    /// The same as [`Self::reduce`], for text that is on no page.
    pub(crate) fn reduce_text(self, text: &str) -> String {
        let shown = |c: char| if self.unicode || c.is_ascii() { c } else { ascii(&c.to_string()) };
        text.chars().map(shown).collect()
    }

    /// Pages draw in colour and Unicode. This takes away what the terminal cannot show.
    pub(crate) fn reduce(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            if !self.colour {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
            if cell.symbol().is_ascii() {
                continue;
            }
            // Terminals disagree on how wide the Hangul fillers are, which would shift a whole row.
            if cell.symbol().contains(FILLERS) {
                let symbol = cell.symbol().replace(FILLERS, "");
                cell.set_symbol(if symbol.is_empty() { " " } else { &symbol });
            }
            if !self.unicode && !cell.symbol().is_ascii() {
                cell.set_char(ascii(cell.symbol()));
            }
        }
    }
}

fn ascii(symbol: &str) -> char {
    match symbol.chars().next().unwrap_or(' ') {
        '─' | '·' | '░' => '-',
        '━' | '═' => '=',
        '│' | '┃' | '║' | '┤' => '|',
        '─'..='╿' => '+',
        '✓' => ' ',
        '★' => '*',
        '◆' => '@',
        '●' => 'O',
        '○' => '.',
        '†' => '\'',
        '…' => '~',
        '▁'..='▃' => '.',
        '▀'..='▟' => '#',
        '▶' | '→' | '›' => '>',
        '◀' | '←' => '<',
        '↑' | '▲' => '^',
        '↓' => 'v',
        // A letter loses its accent.
        _ => symbol.nfkd().next().filter(char::is_ascii_graphic).unwrap_or('?'),
    }
}
