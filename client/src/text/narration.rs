//! The sentences that tell a match. Every frontend, the transcript and the text export use these.

use craps_protocol::{
    Alternate, Chat, CloseReason, DiceKind, EndReason, Event, Fact,
    GameKind::{Casino, Classic},
    Hand, Match, MatchEnded, Moment, Name, Outcome, Phase, Rolled, Rules, Seat,
};

use super::{
    casino::{narration as casino, spots},
    house,
    plural::{chips, count, seconds},
};

pub(crate) const PLAY_AGAIN: &str = "Play again?";
pub(crate) const UNFINISHED: &str = "The match is unfinished.";
pub(crate) const ALL_IN: &str = "All in? If it loses, the match is lost.";

/// The rules of a game, for someone who has never played.
const GAME: [&str; 2] = [
    "Wager, then roll: 7 or 11 wins the game, 2, 3 or 12 loses it, and any other total is your point.",
    "Then roll your point again to win; a 7 before that loses. A win pays as much as you wagered.",
];

/// The rules of the game that is played under `rules`.
pub(crate) fn game(rules: &Rules) -> [&'static str; 2] {
    match rules.game.kind() {
        Classic => GAME,
        Casino => casino::GAME,
    }
}

pub(crate) fn watching(watchers: u32) -> String {
    format!("{} watching.", count(watchers.into(), "person is", "people are"))
}

pub(crate) fn watcher(name: &Name) -> String {
    format!("{name} is watching.")
}

pub(crate) fn welcome() -> String {
    format!("Welcome to Craps {}.", env!("CARGO_PKG_VERSION"))
}

/// The lines for an event in line mode and in a transcript.
pub(crate) fn transcript(moment: &Moment) -> Vec<String> {
    let Moment { event, before, after, .. } = moment;
    let mut line = call(moment);
    match &event.fact {
        Fact::MatchStarted(_) => {
            line = format!("Match {}, {}. {line}", after.id(), time(event));
        }
        Fact::Rolled(roll) => {
            if roll.outcome.decides() {
                line += &format!(" {}.", score(after));
            }
            if let Some(next) = after.phase().shooter()
                && before.phase() != Phase::Roll(next)
            {
                line += &format!(" {}'s turn.", after.name(next));
            }
        }
        Fact::Sealed(_) => return Vec::new(),
        Fact::Thrown(thrown) => {
            // The record shows every bet, so the transcript does too.
            let mut lines = changed_bets(moment);
            lines.extend(casino::throw(thrown, before, after));
            if before.seats().any(|seat| before.worth(seat) != after.worth(seat)) {
                lines.push(format!("{}.", score(after)));
            }
            return lines;
        }
        Fact::MatchEnded(_) => return [line].into_iter().chain(tallies(after)).collect(),
        _ => {}
    }
    vec![line]
}

/// The lines that begin a casino roll's transcript: the bets of each seat that changed them.
pub(crate) fn changed_bets(Moment { event, before, .. }: &Moment) -> Vec<String> {
    let Fact::Thrown(thrown) = &event.fact else { return Vec::new() };
    let bets = before.seats().zip(&thrown.bets);
    let bets = bets.filter(|&(seat, bets)| *bets != before.betting(seat).unchanged());
    bets.map(|(seat, bets)| format!("{} has {}.", before.name(seat), spots::list(bets))).collect()
}

/// Who plays, as in `Ana against Bo`.
pub(crate) fn players(state: &Match) -> String {
    let other = if state.is_solo() { "the house" } else { state.name(Seat::ONE).as_str() };
    format!("{} against {other}", state.name(Seat::ZERO))
}

/// When an event happened, as in `2026-03-01 20:15 UTC`.
pub(crate) fn time(event: &Event) -> String {
    format!("{} UTC", &event.at.to_string().replace('T', " ")[..16])
}

/// What happened, in a few sentences. Of sealed bets there is nothing to say.
pub(crate) fn call(Moment { event, before, after, .. }: &Moment) -> String {
    match &event.fact {
        Fact::MatchStarted(_) => opening_words(after),
        Fact::Opened(roll) => {
            let total = roll.dice.total();
            let parity = if roll.first == Seat::ZERO { "even" } else { "odd" };
            format!(
                "Opening roll: {} = {total}, {parity}, so {} starts.",
                roll.dice,
                after.name(roll.first)
            )
        }
        Fact::Wagered(wager) => format!("{} wagers {}.", after.name(wager.seat), wager.amount),
        Fact::Rolled(roll) => {
            let (name, total) = (after.name(roll.seat), roll.dice.total());
            format!("{name} rolls {} = {total}. {}", roll.dice, verdict(roll, before))
        }
        Fact::Thrown(thrown) => casino::throw(thrown, before, after).join(" "),
        Fact::MatchEnded(end) => result(after, end),
        _ => String::new(),
    }
}

fn opening_words(state: &Match) -> String {
    let seats: Vec<_> = state
        .seats()
        .map(|seat| format!("{} ({})", state.name(seat), chips(state.hand(seat).chips)))
        .collect();
    let (dice, house) = (dice(state.rules()), spaced(house::sentence(state.rules().game)));
    match state.kind() {
        _ if state.is_solo() => format!("{} against the house. {dice}.{house}", seats.concat()),
        Casino => {
            let (rolls, shooter) =
                (casino::rolls(state.rules()).unwrap_or_default(), state.name(Seat::ZERO));
            format!(
                "{}, over {rolls}. {dice}.{house} {shooter} shoots first.",
                seats.join(" against ")
            )
        }
        Classic => {
            let starts = match state.phase() {
                Phase::Wager(seat) => format!(" {} starts.", state.name(seat)),
                _ => String::new(),
            };
            format!("{}, first to {}. {dice}.{starts}", seats.join(" against "), state.rules().to)
        }
    }
}

/// A sentence that may follow another.
fn spaced(sentence: Option<String>) -> String {
    sentence.map(|sentence| format!(" {sentence}")).unwrap_or_default()
}

/// Why a roll won, lost or did neither.
fn verdict(roll: &Rolled, before: &Match) -> String {
    let (name, hand) = (before.name(roll.seat), before.hand(roll.seat));
    let stake = chips(hand.stake.unwrap_or(0));
    match (roll.outcome, hand.point) {
        (Outcome::Win, None) => format!("A natural! {name} wins {stake}."),
        (Outcome::Win, Some(_)) => format!("That's the point! {name} wins {stake}."),
        (Outcome::Lose, None) => format!("Craps! {name} loses {stake}."),
        (Outcome::Lose, Some(point)) => format!("A 7 before the {point}: {name} loses {stake}."),
        (_, None) => format!("The point is {}.", roll.dice.total()),
        (_, Some(point)) => format!("The point is still {point}."),
    }
}

/// How a match ended.
pub(crate) fn result(state: &Match, end: &MatchEnded) -> String {
    let both_broke = end.reason == EndReason::Bust && end.winner.is_none() && !state.is_solo();
    if end.reason == EndReason::Rolls || both_broke {
        return casino::result(state, end);
    }
    let Some(winner) = end.winner else {
        let (name, hand) = (state.name(Seat::ZERO), state.hand(Seat::ZERO));
        return match end.reason {
            EndReason::Bust => format!("{name} is out of chips."),
            EndReason::Games => {
                format!("{name} has played {}.", count(hand.wins + hand.losses, "game", "games"))
            }
            EndReason::Left => format!("{name} leaves the table."),
            _ => "The match is abandoned, with no winner.".to_owned(),
        };
    };
    let [(name, wins), (loser, losers)] =
        [winner, winner.other()].map(|seat| (state.name(seat), state.hand(seat).wins));
    match end.reason {
        EndReason::Bust => format!("{loser} is out of chips, so {name} wins the match."),
        EndReason::Resigned => format!("{loser} resigns, so {name} wins the match."),
        EndReason::Timeout => format!("{loser} is out of time, so {name} wins the match."),
        _ => format!("{name} wins the match, {wins} to {losers}!"),
    }
}

/// Each player's wins, losses and chips.
pub(crate) fn tallies(state: &Match) -> impl Iterator<Item = String> {
    state.seats().map(|seat| format!("{}: {}.", state.name(seat), tally(state, seat)))
}

fn tally(state: &Match, seat: Seat) -> String {
    let Hand { wins, losses, chips: held, .. } = state.hand(seat);
    let (wins, losses) = (count(wins, "win", "wins"), count(losses, "loss", "losses"));
    match state.kind() {
        Classic => format!("{wins}, {losses}, {}", chips(held)),
        Casino => casino::tally(state, seat),
    }
}

fn score(state: &Match) -> String {
    let wins = |seat| format!("{} for {}", state.hand(seat).wins, state.name(seat));
    match state.kind() {
        Classic if state.is_solo() => format!("So far: {}", tally(state, Seat::ZERO)),
        Classic => format!("Score: {}, {}", wins(Seat::ZERO), wins(Seat::ONE)),
        Casino => casino::score(state),
    }
}

/// What the next roll of `seat` needs.
pub(crate) fn needs(state: &Match, seat: Seat) -> String {
    let hand = state.hand(seat);
    let last_win = !state.is_solo() && hand.wins + 1 == u64::from(state.rules().to);
    let wins = if last_win { "wins the match" } else { "wins" };
    let loses = if hand.chips == 0 { "loses the last chip" } else { "loses" };
    match (state.kind(), hand.point) {
        (Classic, Some(point)) => format!("{point} {wins}, a 7 {loses}"),
        (Classic, None) => format!("7 or 11 {wins}; 2, 3 or 12 {loses}"),
        (Casino, _) => casino::needs(state),
    }
}

/// The rules of a table, beyond those of a game.
pub(crate) fn table_rules(rules: &Rules, solo: bool) -> String {
    let clock = match rules.clock {
        0 => String::new(),
        clock => format!(" A turn may take {}.", seconds(clock)),
    };
    match rules.game.kind() {
        Classic if solo => {
            let end = rules.games.map_or("you stop".to_owned(), |games| {
                format!("you have played {}", count(games, "game", "games"))
            });
            format!("You start with {}, and play until they are gone or {end}.", chips(rules.chips))
        }
        Classic => {
            let passing = if rules.alternate == Alternate::Roll { "roll" } else { "game" };
            let wins = count(rules.to.into(), "win", "wins");
            format!(
                "The first to {wins} takes the match, unless someone runs out of chips. The dice pass after each {passing}.{clock}"
            )
        }
        Casino => casino::table_rules(rules, solo) + &spaced(house::explained(rules.game)) + &clock,
    }
}

pub(crate) fn dice(rules: &Rules) -> String {
    match rules.dice {
        DiceKind::Fair => "Fair dice".to_owned(),
        DiceKind::Seed(seed) => format!("Practice dice (seed {seed})"),
        _ => "Practice dice (from a list)".to_owned(),
    }
}

/// The brackets come first, so that nothing said can pass for narration or for a player's chat.
pub(crate) fn chat(Chat { seat, name, text }: &Chat) -> String {
    format!("[{}] {name}: {text}", if seat.is_some() { "chat" } else { "watcher" })
}

pub(crate) fn closed(reason: CloseReason) -> &'static str {
    match reason {
        CloseReason::Left => "A player has left, and the table is closed.",
        CloseReason::Declined => "No rematch: the table is closed. Thanks for playing.",
        CloseReason::Timeout => {
            "A player was away or silent for too long, and the table is closed."
        }
        CloseReason::Finished => "Thanks for playing.",
        CloseReason::StoreFull => {
            "The server's store is at its limit (--max-store), so no new match can start."
        }
        _ => "The table has closed.",
    }
}
