//! "How to play", on one page for each game.

use craps_protocol::{
    Game, GameKind,
    casino::{Bets, House},
};
use crossterm::event::KeyCode;
use ratatui::{
    text::{Line, Span},
    widgets::Paragraph,
};

use super::{
    canvas::{ANY_KEY_BACK, Canvas, Key, Page, inset, theme},
    display::{Screen, input::Input},
    felt::casino::house_sign,
};
use crate::failure::Exit;

/// The lines that are replaced for an ssh guest, who cannot check the dice.
const CHECKED: &str = "is checked here. Practice dice are known in advance.";
const SHORT_CHECKED: &str = "Fair dice are checked here.";

const TEXT: [(&str, &str); 19] = [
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
    ("", CHECKED),
    ("", ""),
    ("Keys", "Type a wager or step it with the arrows, and press Enter."),
    ("", "Space rolls, and PgUp and PgDn scroll. With Enter, t hello talks,"),
    ("", "r resigns and q leaves. Esc clears the line."),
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
    ("Dice", SHORT_CHECKED),
    ("", "Practice dice are known ahead."),
    ("Keys", "Type a wager and press Enter."),
    ("", "Space rolls. With Enter, t hello"),
    ("", "talks, r resigns and q leaves."),
];

const CASINO_TEXT: [(&str, &str); 19] = [
    ("A match", "You both bet on every roll, against the house, and see each other's"),
    ("", "bets only as the dice fly. After the last call, most chips wins."),
    ("", ""),
    ("The line", "With the puck OFF, a pass bet wins on 7 or 11 and loses on 2, 3, 12."),
    ("", "Any other total is the point: the puck goes ON it, and the bet wins"),
    ("", "if that total comes again before a 7. Don't pass is the reverse."),
    ("Come", "The same bet while a point is on. It travels to its own number."),
    ("Odds", "Back those bets once they have a number. The house has no edge."),
    ("The rest", "Choose any spot to read when it wins, what it pays and its edge."),
    ("", ""),
    ("The strip", "What each total would do to your chips. A † means a double differs."),
    ("", "Near the end, ▲ marks the totals that would put you ahead."),
    ("Letters", "p pass, d don't pass, c come, f field, o full odds, m most, s same,"),
    ("", "x clear, u undo. Type any run of them, and Space bets and rolls."),
    ("Calls", "Or tell the dealer, and press Enter: place 6 8 12, 32 across, press."),
    ("Felt", "Arrows choose a spot. Enter, + or a click adds chips, - takes some"),
    ("", "off, Delete takes the bet down, and an amount with Enter sets it."),
    ("Roll", "Space, or a click on the dice, seals your bets. Nobody has to bet."),
    ("Also", "With Enter, hint advises, t hello talks, r resigns and q leaves."),
];

const SHORT_CASINO_TEXT: [(&str, &str); 13] = [
    ("Match", "Bet on every roll. After the"),
    ("", "last call, most chips wins."),
    ("Pass", "7 or 11 wins; 2, 3, 12 loses."),
    ("", "Any other total is the point:"),
    ("", "it must come again before a 7."),
    ("Odds", "Back that bet, with no edge."),
    ("Keys", "p pass, d don't, c come, f field"),
    ("", "o odds, m most, s same, x clear,"),
    ("", "u undo. Space bets and rolls."),
    ("", "Arrows choose, + and - bet, or"),
    ("", "type place 6 12 and Enter."),
    ("", "With Enter, t hello talks,"),
    ("", "r resigns and q leaves."),
];

pub(super) struct Help {
    game: GameKind,
    /// The table's own rules, if it has any.
    house: Option<House>,
    /// Whether Tab turns to the other game, as it does away from a table.
    switches: bool,
}

impl Help {
    pub(super) fn of(game: Game) -> Self {
        let house = if let Game::House { house, .. } = game { Some(house) } else { None };
        Self { game: game.kind(), house, switches: false }
    }

    /// The game that Tab turns to, and its name.
    fn other(&self) -> (GameKind, &'static str) {
        match self.game {
            GameKind::Classic => (GameKind::Casino, "casino game"),
            GameKind::Casino => (GameKind::Classic, "classic game"),
        }
    }
}

/// Shows the pages of both games, until a key other than Tab.
pub(super) async fn run(screen: &mut Screen) -> Result<(), Exit> {
    let mut page = Help { game: GameKind::Classic, house: None, switches: true };
    loop {
        match screen.ask(&page).await? {
            Input::Key(KeyCode::Tab) => page.game = page.other().0,
            Input::Repaint => {}
            _ => return Ok(()),
        }
    }
}

/// The page is full, so these take the place of its blank rows and of what matters less.
fn add_house_rules(text: &mut [(&'static str, String)], house: House, narrow: bool) {
    let mut replace = |topic: &str, by, line: String| {
        let is_it =
            |row: &&mut (&str, String)| row.0 == topic && row.1.is_empty() == topic.is_empty();
        if let Some(row) = text.iter_mut().find(is_it) {
            *row = (by, line);
        }
    };
    let (limits, odds) = (house_sign::limits(house), house_sign::brief_odds(house));
    if narrow {
        return replace("Odds", "House", format!("{limits}. {odds}."));
    }
    let triple = (house.field_12 == 3).then_some("Field 12 pays 3:1");
    let sign = [Some(&*limits), Some(&*odds), triple, house_sign::working(house)]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(". ");
    replace("", "The house", sign + ".");
    if house.bets == Bets::All {
        for (topic, by, line) in [
            (
                "The rest",
                "The rest",
                "Choose any spot to read its terms. ↓ from the last row finds hops.",
            ),
            ("", "Bonus", "Light all of small, tall or both before a 7, or 4 points for fire."),
            (
                "The strip",
                "The strip",
                "What each total would do to your chips. With †, its dice matter.",
            ),
        ] {
            replace(topic, by, line.to_owned());
        }
    }
}

impl Page for Help {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let (title, wide, narrow) = match self.game {
            GameKind::Casino => {
                ("How to play the casino game", &CASINO_TEXT[..], &SHORT_CASINO_TEXT[..])
            }
            GameKind::Classic => ("How to play", &TEXT[..], &SHORT_TEXT[..]),
        };
        let tab = ("Tab", self.other().1);
        let keys: &[Key] = if self.switches { &[tab, ANY_KEY_BACK] } else { &[("Esc", "back")] };
        let area = inset(canvas.frame(title, Line::default(), keys));
        let (text, indent) = if canvas.is_narrow() { (narrow, 6) } else { (wide, 10) };
        let is_ssh_guest = !canvas.theme.verifies_dice;
        let mut text: Vec<_> = text.iter().map(|&(topic, text)| (topic, text.to_owned())).collect();
        if let Some(house) = self.house {
            add_house_rules(&mut text, house, canvas.is_narrow());
        }
        let lines = text.iter().map(|(topic, text)| {
            let text = match text.as_str() {
                CHECKED if is_ssh_guest => "the ssh host holds yours, so they could foresee it.",
                SHORT_CHECKED if is_ssh_guest => "The ssh host could foresee them.",
                text => text,
            };
            Line::from(vec![Span::styled(format!("{topic:indent$}"), theme::STRONG), text.into()])
        });
        canvas.put(area, Paragraph::new(lines.collect::<Vec<_>>()));
    }
}
