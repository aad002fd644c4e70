//! The ranking as lines: each player's rank, how their rounds went, and their points.

use craps_protocol::{
    Name,
    tournament::{Out, Row, Tournament},
};
use ratatui::{
    style::Style,
    text::{Line, Span},
};

use super::{name_width, padded};
use crate::{
    screen::canvas::{fit, theme},
    text::tournament::mark,
};

/// The columns that are left to a name before any go to the rounds.
const NAME_WIDTH: u16 = 12;

pub(crate) fn ordinal(number: u32) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    format!("{number}{ending}")
}

/// The columns of a ranking that is `width` wide.
pub(super) struct Columns<'a> {
    tournament: &'a Tournament,
    name: u16,
    /// The rounds that have a mark: the latest, as far as there is room.
    rounds: std::ops::RangeInclusive<u32>,
}

impl<'a> Columns<'a> {
    pub(super) fn new(tournament: &'a Tournament, width: u16) -> Self {
        let heading = &tournament.heading;
        let free = width.saturating_sub("> 256  PTS OPP".len() as u16);
        let marks = u32::from(free.saturating_sub(NAME_WIDTH) / 2).min(heading.rounds);
        let last = heading.round.min(heading.rounds).max(marks);
        let name = (free - 2 * marks as u16).min(name_width(tournament) + NAME_WIDTH);
        Self { tournament, name, rounds: last + 1 - marks..=last }
    }

    pub(super) fn width(&self) -> u16 {
        self.heading().width() as u16
    }

    pub(super) fn heading(&self) -> Line<'static> {
        let rounds: String = self.rounds.clone().map(|round| format!(" {}", round % 10)).collect();
        Line::styled(format!("    # {}{rounds} PTS OPP", padded("NAME", self.name)), theme::QUIET)
    }

    pub(super) fn line(&self, row: &Row, you: Option<&Name>) -> Line<'static> {
        let out = self.tournament.entrants.get(usize::from(row.entrant)).and_then(|them| them.out);
        let is_own = you.is_some_and(|you| you.key() == row.name.key());
        let has_points = row.points > 0;
        let (note, style) = match out {
            Some(Out::Left) => (" left", theme::QUIET),
            Some(_) => (" removed", theme::QUIET),
            None if is_own => (" (you)", theme::OWN.bold()),
            None if row.rank == 1 && has_points => ("", theme::STRONG),
            None => ("", theme::PLAIN),
        };
        let name = fit(row.name.as_str(), self.name.saturating_sub(note.len() as u16)) + note;
        let (mark, rank) = (if is_own { "▶" } else { " " }, row.rank);
        let mut line = Line::from(Span::styled(
            format!("{mark}{rank:>4} {}", padded(&name, self.name)),
            style,
        ));
        line.extend(self.rounds.clone().map(|round| {
            let (mark, style) = self.mark(row.entrant, round);
            Span::styled(format!(" {mark}"), style)
        }));
        line.push_span(Span::styled(format!("{:>4}", row.points), style.bold()));
        line.push_span(Span::styled(format!("{:>4}", row.tiebreak), theme::QUIET));
        line
    }

    /// Won, drawn, lost, a bye, still playing, or not there.
    fn mark(&self, entrant: u16, round: u32) -> (&'static str, Style) {
        let mut pairings = self.tournament.pairings.iter();
        match pairings.find(|pairing| pairing.round == round && pairing.players.contains(&entrant))
        {
            None if round > self.tournament.heading.round => ("·", theme::QUIET),
            None => ("-", theme::QUIET),
            Some(pairing) => match mark(pairing, entrant).map_or("…", |(letter, _)| letter) {
                "B" => ("B", theme::GOOD),
                "W" => ("W", theme::GOOD.bold()),
                "L" => ("L", theme::BAD),
                other => (other, theme::PLAIN),
            },
        }
    }
}
