//! "How to play", on one page.

use ratatui::{
    text::{Line, Span},
    widgets::Paragraph,
};

use super::{
    canvas::{Canvas, Page, inset},
    theme,
};

const TEXT: [(&str, &str); 18] = [
    ("A game", "Wager some chips, then roll two dice."),
    ("", "  7 or 11        you win as much as you wagered"),
    ("", "  2, 3 or 12     \"craps\": you lose your wager"),
    ("", "  anything else  becomes your point, and you roll on:"),
    ("", "                 the point again wins, a 7 first loses"),
    ("", ""),
    ("A match", "Each player plays their own games, taking turns with the dice."),
    ("", "The first to 3 wins (or as set) takes it. You also lose it"),
    ("", "with your last chip, so do not wager them all."),
    ("", ""),
    ("The bar", "How likely each player is to win from here. It is exact, but"),
    ("", "leaves out running out of chips."),
    ("", ""),
    ("The dice", "Every roll mixes a secret from each player and the house, and"),
    ("", "is checked here. Practice dice are known in advance."),
    ("", ""),
    ("Keys", "Type a wager or step it with the arrows, and press Enter."),
    ("", "Space rolls, t talks, PgUp and PgDn scroll, r resigns, q leaves."),
];

pub(super) struct Help;

impl Page for Help {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let area = inset(canvas.frame("How to play", Line::default(), &[("any key", "back")]));
        let lines = TEXT.map(|(topic, text)| {
            Line::from(vec![Span::styled(format!("{topic:10}"), theme::STRONG), text.into()])
        });
        canvas.put(area, Paragraph::new(lines.to_vec()));
    }
}
