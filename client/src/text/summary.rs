//! A match in a few lines to paste in a chat.

use craps_protocol::{Fact, Invite, Match, Moment, Seat};

use super::narration;
use crate::{computer::WinChance, environment::Guest};

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// The most columns of the sparkline: few enough for a phone's chat bubble.
const SPARKLINE: usize = 24;

/// Takes in a match an event at a time.
#[derive(Default)]
pub(crate) struct Summary {
    win_chance: Option<WinChance>,
    /// How well seat 0 stands at the start and after each roll.
    course: Vec<f64>,
    /// For each seat, the roll that did most for it, and how much that was.
    best_rolls: [Option<(f64, Moment)>; 2],
    state: Option<Match>,
}

impl Summary {
    pub(crate) fn push(&mut self, moment: Moment) {
        let state = &moment.after;
        if matches!(moment.event.fact, Fact::MatchStarted(_) | Fact::Rolled(_) | Fact::Thrown(_)) {
            let now = self.measure(state);
            let swing = self.course.last().map_or(0.0, |before| now - before);
            self.course.push(now);
            for (best, gain) in self.best_rolls.iter_mut().zip([swing, -swing]) {
                if gain > best.as_ref().map_or(0.0, |(most, _)| *most) {
                    *best = Some((gain, moment.clone()));
                }
            }
        }
        self.state = Some(moment.after);
    }

    /// The command to replay it names `server`, but never one of its tables.
    pub(crate) fn lines(&self, server: Option<&Invite>, guest: Option<&Guest>) -> Vec<String> {
        let Some(state) = &self.state else { return Vec::new() };
        let names: Vec<_> = state.seats().map(|seat| state.name(seat).as_str()).collect();
        let house = if state.is_solo() { " against the house" } else { "" };
        let (game, dice) = (state.rules().game.as_str(), narration::dice(state.rules()));
        let result = state.result().map(|end| narration::result(state, end));
        let hero = state.result().and_then(|end| end.winner).unwrap_or(Seat::ZERO);
        let at = server.map(|server| {
            let mut server = server.clone();
            server.table = None;
            format!(" --server {}", server.quoted())
        });
        let replay = match guest.filter(|guest| at.is_some() && !guest.is_at_host()) {
            Some(guest) => {
                guest.invite.command_for("NAME", &format!("replay {} --server", state.id()))
            }
            // A guest's address for the server works only on the machine that they came to.
            None => format!(
                "craps replay {}{}",
                state.id(),
                at.filter(|_| guest.is_none()).unwrap_or_default()
            ),
        };
        let lines = [
            Some(format!("Craps, {game} game: {}{house}. {dice}.", names.join(" against "))),
            result.or_else(|| Some("The match is unfinished.".to_owned())),
            self.turning_point(state, hero),
            self.sparkline(state, hero),
            Some(format!("Replay: {replay}")),
        ];
        lines.into_iter().flatten().collect()
    }

    /// How well seat 0 stands: its chips when solo, its lead in the casino game, and otherwise
    /// its chance to win.
    fn measure(&mut self, state: &Match) -> f64 {
        if state.is_solo() || state.is_casino() {
            return state.worth(Seat::ZERO) as f64 - state.worth(Seat::ONE) as f64;
        }
        self.win_chance
            .get_or_insert_with(|| WinChance::new(state.rules()))
            .of(state)
            .unwrap_or(0.5)
    }

    fn turning_point(&self, state: &Match, hero: Seat) -> Option<String> {
        let (gain, moment) = self.best_rolls[hero.index()].as_ref()?;
        let (name, roll) = (state.name(hero), moment.after.roll_number());
        let (shooter, dice) = match &moment.event.fact {
            Fact::Rolled(roll) => (roll.seat, roll.dice),
            Fact::Thrown(roll) => (roll.seat, roll.dice),
            _ => return None,
        };
        let chips = narration::chips(*gain as u64);
        let effect = match (state.is_solo(), state.is_casino()) {
            (true, _) => format!("won {chips}"),
            (_, true) => format!("gained {name} {chips} on {}", state.name(hero.other())),
            _ => format!("raised {name}'s chance to win by {:.0} points", gain * 100.0),
        };
        let (shooter, total) = (state.name(shooter), dice.total());
        Some(format!("Turning point: on roll {roll}, {shooter}'s {dice} = {total} {effect}."))
    }

    fn sparkline(&self, state: &Match, hero: Seat) -> Option<String> {
        let last = self.course.len().checked_sub(1).filter(|&last| last > 0)?;
        let columns = last.min(SPARKLINE - 1);
        let sign = if hero == Seat::ZERO { 1.0 } else { -1.0 };
        let values: Vec<_> =
            (0..=columns).map(|column| sign * self.course[column * last / columns]).collect();
        let least = values.iter().copied().fold(f64::INFINITY, f64::min);
        let range = values.iter().map(|value| value - least).fold(f64::MIN_POSITIVE, f64::max);
        let bars =
            values.iter().map(|value| BARS[((value - least) / range * 7.0).round() as usize]);
        let measure = match (state.is_solo(), state.is_casino()) {
            (true, _) => "chips",
            (_, true) => "lead",
            _ => "chance to win",
        };
        Some(format!("{} {}'s {measure}", bars.collect::<String>(), state.name(hero)))
    }
}
