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

/// The same in the 38 columns and 13 rows of the smallest page.
const SHORT_TEXT: [(&str, &str); 13] = [
    ("Game", "Wager chips, then roll two dice."),
    ("", "7 or 11 wins. 2, 3 or 12 loses."),
    ("", "Any other total is your point:"),
    ("", "roll it again before a 7 to win."),
    ("Match", "Take turns. The first to 3 wins"),
    ("", "(or as set) takes it. Losing"),
    ("", "your last chip loses it."),
    ("Bar", "Each player's chance to win."),
    ("Dice", "Fair dice are checked here."),
    ("", "Practice dice are known ahead."),
    ("Keys", "Type a wager and press Enter."),
    ("", "Space rolls, PgUp scrolls,"),
    ("", "t talks, r resigns, q leaves."),
];

pub(super) struct Help;

impl Page for Help {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let area = inset(canvas.frame("How to play", Line::default(), &[("any key", "back")]));
        let (text, indent) =
            if canvas.is_narrow() { (&SHORT_TEXT[..], 6) } else { (&TEXT[..], 10) };
        let lines = text.iter().map(|&(topic, text)| {
            Line::from(vec![Span::styled(format!("{topic:indent$}"), theme::STRONG), text.into()])
        });
        canvas.put(area, Paragraph::new(lines.collect::<Vec<_>>()));
    }
}
