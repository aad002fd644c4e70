//! The classic table: both players, the dice between them, and the chance to win. Live play and
//! replay draw the same one.

mod narrow;

use craps_protocol::{Dice, Fact, Hand, Match, Moment, Outcome, Point, Seat};
use ratatui::{
    layout::{Constraint, Layout, Rect},
    style::Style,
    text::{Line, Span},
    widgets::{Block, Paragraph},
};
use unicode_width::UnicodeWidthStr;

use super::{
    dice,
    player_box::{grouped, player_box},
};
use crate::{
    screen::canvas::{Canvas, below, block, fit, inset, row, theme},
    text::plural::{chips, count},
};

pub(crate) struct Felt<'a> {
    pub state: &'a Match,
    pub you: Option<Seat>,
    pub throw: Option<&'a Throw>,
    /// A word under each player, such as how long their seat is held.
    pub notes: [Option<String>; 2],
    /// Seat 0's chance of taking the match.
    pub chance: Option<f64>,
}

/// The dice as they lie, and the words under them.
#[derive(Clone)]
pub(crate) struct Throw {
    pub dice: Dice,
    /// Who throws, which is all that may be said while the dice are in the air.
    thrower: String,
    who: String,
    what: String,
    style: Style,
    /// Whose game it decided, and whether they won.
    decided: Option<(Seat, bool)>,
}

impl Throw {
    /// What an event throws, if it is a roll.
    pub(crate) fn of(moment: &Moment) -> Option<Self> {
        let name = |seat| moment.after.name(seat).to_string();
        let mut decided = None;
        let (dice, thrower, who, (what, style)) = match &moment.event.fact {
            Fact::Opened(roll) => {
                let words = (" starts".to_owned(), theme::STRONG);
                (roll.dice, "Who starts".to_owned(), name(roll.first), words)
            }
            Fact::Rolled(roll) => {
                let total = roll.dice.total();
                decided =
                    roll.outcome.decides().then_some((roll.seat, roll.outcome == Outcome::Win));
                let words = match roll.outcome {
                    Outcome::Win => (format!(": {total}, a win!"), theme::STRONG),
                    Outcome::Lose => (format!(": {total}, a loss"), theme::STRONG),
                    Outcome::Point => (format!(": point is {total}"), theme::STRONG),
                    Outcome::None => (format!(": {total}"), theme::PLAIN),
                };
                (roll.dice, name(roll.seat), name(roll.seat), words)
            }
            _ => return None,
        };
        Some(Self { dice, thrower, who, what, style, decided })
    }

    /// This throw while it is still in the air, showing `dice`.
    pub(crate) fn in_the_air(self, dice: Dice) -> Self {
        Self {
            dice,
            who: self.thrower.clone(),
            what: ": …".to_owned(),
            style: theme::PLAIN,
            decided: None,
            ..self
        }
    }

    /// The words, with the name cut so that they fit `width`.
    fn caption(&self, width: u16, you: Option<Seat>) -> Span<'static> {
        let who = fit(&self.who, width.saturating_sub(self.what.width() as u16));
        let colour = self.decided.map(|(seat, won)| theme::outcome(seat, won, you));
        Span::styled(who + &self.what, self.style.patch(colour.unwrap_or_default()))
    }
}

impl Felt<'_> {
    /// Draws at the top of `area`, and returns the rest of it.
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        if canvas.is_narrow() {
            return self.draw_narrow(canvas, area);
        }
        let large = area.width >= 104 && area.height >= 27;
        let (die_width, die_height) = dice::size(large);
        let top = Rect { height: die_height + 1, ..area };
        let middle = Constraint::Length(2 * die_width + if large { 10 } else { 6 });
        let [left, middle, right] =
            Layout::horizontal([Constraint::Fill(1), middle, Constraint::Fill(1)]).areas(top);

        self.player(canvas, left, Seat::ZERO);
        if self.state.is_solo() {
            house(canvas, right);
        } else {
            self.player(canvas, right, Seat::ONE);
        }
        dice::draw(canvas, middle, self.throw.map(|throw| throw.dice), large);
        if let Some(throw) = self.throw {
            canvas.put(
                row(middle, die_height),
                throw.caption(middle.width - 2, self.you).into_centered_line(),
            );
        }
        self.draw_outlook(canvas, inset(row(area, top.height + 1)));
        below(area, top.height + 3)
    }

    /// One row on how the match stands.
    fn draw_outlook(&self, canvas: &mut Canvas<'_>, area: Rect) {
        match self.chance {
            Some(chance) => canvas.put(area, self.chances(chance, area.width)),
            None if self.state.is_solo() => canvas.put(area, self.progress(area.width)),
            None => {}
        }
    }

    fn player_box(&self, seat: Seat, width: u16) -> Block<'static> {
        player_box(self.state, seat, self.you, self.notes[seat.index()].as_deref(), width)
    }

    fn player(&self, canvas: &mut Canvas<'_>, area: Rect, seat: Seat) {
        let hand = self.state.hand(seat);
        let label = |name: &str, value: String| {
            Line::from(vec![format!("{name:7}").into(), Span::styled(value, theme::STRONG)])
        };
        let wager = hand.stake.map_or("-".to_owned(), grouped);
        let lines = vec![
            self.score(hand),
            label("Chips", grouped(hand.chips)),
            label("Wager", wager),
            points(hand, seat),
        ];
        let inside = canvas.panel(area, self.player_box(seat, area.width));
        canvas.put(inside.centered_vertically(Constraint::Length(4)), Paragraph::new(lines));
    }

    fn wins(&self, hand: Hand) -> String {
        let to = u64::from(self.state.rules().to);
        match to {
            _ if self.state.is_solo() => hand.wins.to_string(),
            1..=4 => (0..to)
                .map(|win| if win < hand.wins { "●" } else { "○" })
                .collect::<Vec<_>>()
                .join(" "),
            _ => format!("{}/{to}", hand.wins),
        }
    }

    fn score(&self, hand: Hand) -> Line<'static> {
        let (wins, losses) = (self.wins(hand), hand.losses.to_string());
        // Both must fit the narrowest panel's 24 columns.
        let spare = 24_usize.saturating_sub("Wins  Losses ".len() + wins.width() + losses.len());
        let (before, after) =
            (" ".repeat(spare.min(2)), " ".repeat(spare.saturating_sub(2).min(2)));
        let [wins, losses] = [wins, losses].map(|number| Span::styled(number, theme::STRONG));
        Line::from(vec![
            format!("Wins {before}").into(),
            wins,
            format!("{after} Losses ").into(),
            losses,
        ])
    }

    fn chances(&self, chance: f64, width: u16) -> Line<'static> {
        // Only a decided match is certain.
        let certain = chance == 0.0 || chance == 1.0;
        let percent =
            (chance * 100.0).round().clamp(f64::from(!certain), if certain { 100.0 } else { 99.0 });
        let [first, second] = Seat::BOTH.map(|seat| fit(self.state.name(seat).as_str(), width / 7));
        let rest = 100.0 - percent;
        let (left, right) = if width < 70 {
            (format!("To win {percent:>2}% "), format!(" {rest:>2}%"))
        } else {
            (format!("Chance to win  {first} {percent:>2}% "), format!(" {rest:>2}% {second}"))
        };
        let length = usize::from(width).saturating_sub(left.width() + right.width());
        let filled = (length as f64 * chance).round() as usize;
        Line::from(vec![
            left.into(),
            Span::styled("█".repeat(filled), theme::seat(Seat::ZERO)),
            Span::styled("░".repeat(length.saturating_sub(filled)), theme::seat(Seat::ONE)),
            right.into(),
        ])
    }

    fn progress(&self, width: u16) -> Line<'static> {
        let hand = self.state.hand(Seat::ZERO);
        let played = hand.wins + hand.losses;
        let games = match self.state.rules().games {
            Some(games) => {
                format!("{played} of {} played", count(games, "game", "games"))
            }
            None => format!("{} played", count(played, "game", "games")),
        };
        let (now, then) =
            (hand.chips.saturating_add(hand.stake.unwrap_or(0)), self.state.start().chips[0]);
        let luck = match now.abs_diff(then) {
            0 => Span::raw("even with the house"),
            gain if now > then => Span::styled(format!("{} up", chips(gain)), theme::GOOD),
            loss => Span::styled(format!("{} down", chips(loss)), theme::BAD),
        };
        let whole = Line::from(vec![format!("{games}, ").into(), luck.clone()]);
        if whole.width() <= width.into() { whole } else { luck.into() }.centered()
    }
}

/// Lined up with the values above it, in the narrowest panel's 24 columns.
fn points(hand: Hand, seat: Seat) -> Line<'static> {
    let cells = Point::ALL.map(|point| match point.to_string() {
        text if hand.point == Some(point) => {
            Span::styled(format!("[{text}]"), theme::seat(seat).patch(theme::CHOSEN))
        }
        // The brackets of a 10 need the column after the 9.
        text if text == "9" && hand.point == Point::ALL.last().copied() => {
            Span::styled(" 9", theme::QUIET)
        }
        text => Span::styled(format!(" {text:2}"), theme::QUIET),
    });
    [Span::raw("Point ")].into_iter().chain(cells).collect()
}

/// Where a second player would sit, the rules.
fn house(canvas: &mut Canvas<'_>, area: Rect) {
    let rules = [
        "First roll: 7, 11 win;",
        "2, 3, 12 lose. Else it",
        "is your point: roll it",
        "again before a 7 to win.",
    ];
    let inside = canvas.panel(area, block("The house"));
    canvas.put(
        inside.centered_vertically(Constraint::Length(4)),
        Paragraph::new(rules.map(Line::raw).to_vec()),
    );
}
