//! A match in a few lines to paste in a chat.

use craps_protocol::{
    Dice, Fact, GameKind, Match, Moment, Seat,
    casino::{Edge, House, Spot},
};

use super::{house, narration, plural::chips};
use crate::{computer::WinChance, data::CasinoStats};

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// The most columns of the sparkline: few enough for a phone's chat bubble.
const SPARKLINE: usize = 24;
/// A roll has turned a casino match only if it gained this share of the final lead.
const TURNING_SHARE: f64 = 0.25;

/// What tells how well a seat stands.
#[derive(PartialEq)]
enum Measure {
    Chips,
    Lead,
    Chance,
}

impl Measure {
    fn of(state: &Match) -> Self {
        match state.kind() {
            _ if state.is_solo() => Self::Chips,
            GameKind::Classic => Self::Chance,
            GameKind::Casino => Self::Lead,
        }
    }
}

/// Takes in a match an event at a time.
#[derive(Default)]
pub(crate) struct Summary {
    win_chance: Option<WinChance>,
    /// How well seat 0 stands at the start and after each roll.
    course: Vec<f64>,
    /// The number, shooter and dice of each roll, which is one step of the course.
    rolls: Vec<(u64, Seat, Dice)>,
    /// Each seat's decided casino bets.
    bets: [CasinoStats; 2],
    /// The chips that each seat has staked on classic games that were decided.
    wagered: [f64; 2],
    /// What those games have won, less what they lost.
    won: [f64; 2],
    state: Option<Match>,
}

impl Summary {
    pub(crate) fn push(&mut self, moment: Moment) {
        let state = &moment.after;
        let roll = match &moment.event.fact {
            Fact::Rolled(roll) => {
                let stake = moment.before.hand(roll.seat).stake.filter(|_| roll.outcome.decides());
                self.wagered[roll.seat.index()] += stake.unwrap_or(0) as f64;
                self.won[roll.seat.index()] +=
                    state.worth(roll.seat) as f64 - moment.before.worth(roll.seat) as f64;
                Some((state.roll_number(), roll.seat, roll.dice))
            }
            Fact::Thrown(roll) => {
                for (results, bets) in self.bets.iter_mut().zip(&roll.bets) {
                    results.add_bets(bets, moment.before.table(), roll.dice);
                }
                Some((state.roll_number(), roll.seat, roll.dice))
            }
            _ => None,
        };
        if roll.is_some() || self.course.is_empty() {
            let now = self.measure(state);
            self.course.push(now);
            self.rolls.extend(roll);
        }
        self.state = Some(moment.after);
    }

    /// They end in `link`, if there is one.
    pub(crate) fn lines(&self, link: Option<String>) -> Vec<String> {
        let Some(state) = &self.state else { return Vec::new() };
        let (game, dice) = (state.rules().game.as_str(), narration::dice(state.rules()));
        let result = state.result().map(|end| narration::result(state, end));
        let lines = [
            Some(format!("Craps, {game} game: {}. {dice}.", narration::players(state))),
            house::sentence(state.rules().game),
            result.or_else(|| Some(narration::UNFINISHED.to_owned())),
            self.turning_point().map(|(told, _)| told),
            self.sparkline(state, hero(state)),
            link,
        ];
        lines.into_iter().flatten().collect()
    }

    /// The turning point and each player's luck, in fewer words if `short`.
    pub(crate) fn review(&self, short: bool) -> Vec<String> {
        self.turning_point().map(|(told, _)| told).into_iter().chain(self.luck(short)).collect()
    }

    pub(crate) fn luck(&self, short: bool) -> Vec<String> {
        let Some(state) = self.state.as_ref().filter(|_| !self.rolls.is_empty()) else {
            return Vec::new();
        };
        let luck = state.seats().map(|seat| {
            let (name, (paid, usual)) = (state.name(seat), self.paid_and_usual(seat));
            let luck = paid - usual;
            let cost = if usual == 0 { "under 1".to_owned() } else { (-usual).to_string() };
            let dice = if paid < 0 { format!("took {}", -paid) } else { format!("paid {paid}") };
            match short {
                true => format!("{name} {luck:+}"),
                false => format!("{name}'s luck: {luck:+}. The dice {dice}, and such bets lose {cost} on average."),
            }
        });
        let luck: Vec<_> = luck.collect();
        if short { vec![format!("Luck in chips: {}.", luck.join(", "))] } else { luck }
    }

    /// What the decided bets of `seat` have won, and what the house edge predicts for them.
    fn paid_and_usual(&self, seat: Seat) -> (i64, i64) {
        // A classic game is a pass bet.
        let classic = (
            self.won[seat.index()],
            -self.wagered[seat.index()] * Edge::of(Spot::Pass, House::basic(1)).fraction(),
        );
        let bets = self.bets[seat.index()].bets.iter();
        let (paid, usual) = bets
            .fold(classic, |(paid, usual), kind| (paid + kind.chips as f64, usual + kind.expected));
        (paid as i64, usual.round() as i64)
    }

    /// How well seat 0 stands.
    fn measure(&mut self, state: &Match) -> f64 {
        if Measure::of(state) != Measure::Chance {
            return state.worth(Seat::ZERO) as f64 - state.worth(Seat::ONE) as f64;
        }
        self.win_chance
            .get_or_insert_with(|| WinChance::new(state.rules()))
            .of(state)
            .unwrap_or(0.5)
    }

    /// How well `seat` stands at the start and after each roll.
    fn course_of(&self, seat: Seat) -> Vec<f64> {
        let sign = if seat == Seat::ZERO { 1.0 } else { -1.0 };
        self.course.iter().map(|value| sign * value).collect()
    }

    /// The turning point in a sentence, and the number of its roll unless that says there is none.
    pub(crate) fn turning_point(&self) -> Option<(String, Option<u64>)> {
        let state = self.state.as_ref()?;
        let hero = hero(state);
        let (name, course) = (state.name(hero), self.course_of(hero));
        // A chance to win allows for the rolls that are left, but an early lead in chips does not.
        let lead = *course.last()?;
        let leads_in_chips = Measure::of(state) == Measure::Lead && lead > 0.0;
        let step = best_step(&course, leads_in_chips)?;
        let gain = course.get(step + 1)? - course.get(step)?;
        if leads_in_chips && gain < lead * TURNING_SHARE {
            return Some((
                format!("Turning point: none, as {name}'s lead grew little by little."),
                None,
            ));
        }
        let &(roll, shooter, dice) = self.rolls.get(step)?;
        let chips = chips(gain as u64);
        let effect = match Measure::of(state) {
            Measure::Chips => format!("won {chips}"),
            Measure::Lead => format!("gained {name} {chips} on {}", state.name(hero.other())),
            Measure::Chance => {
                format!("raised {name}'s chance to win by {:.0} points", gain * 100.0)
            }
        };
        let (shooter, total) = (state.name(shooter), dice.total());
        let told = format!("Turning point: on roll {roll}, {shooter}'s {dice} = {total} {effect}.");
        Some((told, Some(roll)))
    }

    fn sparkline(&self, state: &Match, hero: Seat) -> Option<String> {
        let last = self.course.len().checked_sub(1).filter(|&last| last > 0)?;
        let columns = last.min(SPARKLINE - 1);
        let course = self.course_of(hero);
        let values: Vec<_> = (0..=columns).map(|column| course[column * last / columns]).collect();
        let least = values.iter().copied().fold(f64::INFINITY, f64::min);
        let range = values.iter().map(|value| value - least).fold(f64::MIN_POSITIVE, f64::max);
        let bars =
            values.iter().map(|value| BARS[((value - least) / range * 7.0).round() as usize]);
        let measure = match Measure::of(state) {
            Measure::Chips => "chips",
            Measure::Lead => "lead",
            Measure::Chance => "chance to win",
        };
        Some(format!("{} {}'s {measure}", bars.collect::<String>(), state.name(hero)))
    }
}

/// From whose side a match is told.
fn hero(state: &Match) -> Seat {
    state.result().and_then(|end| end.winner).unwrap_or(Seat::ZERO)
}

/// The step of `course` that rises most, if any rises. With `lasting`, only as much of a rise counts
/// as is never given back.
fn best_step(course: &[f64], lasting: bool) -> Option<usize> {
    let mut lowest_since = f64::INFINITY;
    let rises = course.windows(2).enumerate().rev().map(|(step, pair)| {
        lowest_since = lowest_since.min(pair[1]);
        (step, if lasting { lowest_since } else { pair[1] } - pair[0])
    });
    rises.filter(|&(_, rise)| rise > 0.0).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(step, _)| step)
}
