//! Sentences and lists about tournaments. In a list, `shorten` is applied to every name.

use std::time::Duration;

use craps_protocol::{
    EndReason, GameKind, ListedMatch, Name, Seat,
    tournament::{Brief, Command, Heading, Out, Outcome, Pairing, Row, State, Tournament, Wait},
};
use jiff::tz::TimeZone;

use super::{
    lists::{aligned, date},
    lobby::terms,
    plural::{count, seconds},
};

pub(crate) const NONE_GOING: &str = "No tournament is on. Type tournament new NAME to open one.";
pub(crate) const AWAITING_MATCH: &str = "Waiting for a match to begin.";
pub(crate) const CALLED_TO_SEAT: &str = "Your tournament match is starting.";
pub(crate) const PLACES: [&str; 3] = ["1st", "2nd", "3rd"];

/// `round 2 of 4`, or `the final`.
pub(crate) fn round_name(heading: &Heading, round: u32) -> String {
    match round > heading.rounds {
        true => "the final".to_owned(),
        false => format!("round {round} of {}", heading.rounds),
    }
}

/// How far it has come, in a few words.
pub(crate) fn stage(heading: &Heading) -> String {
    match (heading.state, &heading.champion) {
        (State::Open, _) => "open".to_owned(),
        (State::Playing, _) if heading.round == 0 => "starting".to_owned(),
        (State::Playing, _) => round_name(heading, heading.round),
        (State::Final, _) => "the final".to_owned(),
        (_, Some(champion)) => format!("won by {champion}"),
        (_, None) => "cancelled".to_owned(),
    }
}

/// What is happening, or what is waited for. `pause_left` keeps a countdown running.
pub(crate) fn status(heading: &Heading, pause_left: Option<Duration>) -> String {
    let Heading { name, organiser, .. } = heading;
    let next = capital(round_name(heading, heading.round.saturating_add(1)));
    match (heading.state, heading.wait, &heading.champion) {
        (.., Some(champion)) => format!("{champion} is the champion of {name}!"),
        (state, ..) if state.has_ended() => format!("{name} is cancelled."),
        (State::Open, ..) if heading.players == 0 => "Nobody has entered yet.".to_owned(),
        (State::Open, ..) => {
            let entered = count(heading.players.into(), "player has", "players have");
            format!("{entered} entered, and {organiser} will start it.")
        }
        (_, Some(_), _) if heading.paused => format!("{next} waits until {organiser} resumes."),
        (_, Some(Wait::Pause(millis)), _) => {
            let left = pause_left.map_or(millis.into(), |left| left.as_millis() as u64);
            format!("{next} starts in {}.", seconds(left.div_ceil(1000)))
        }
        (_, Some(_), _) => format!("{next} waits for its players."),
        (_, None, _) => {
            let then = if heading.paused { ", and then there is a pause" } else { "" };
            format!("{} is being played{then}.", capital(round_name(heading, heading.round)))
        }
    }
}

pub(crate) fn notice(heading: &Heading) -> Option<String> {
    heading.notice.as_ref().map(|text| format!("[notice] {}: {text}", heading.organiser))
}

/// Its length, and the rules of its matches.
pub(crate) fn format(heading: &Heading) -> String {
    format!("{}. {}", length(heading), terms(&heading.rules))
}

pub(crate) fn length(heading: &Heading) -> String {
    format!("{} and a final", count(heading.rounds.into(), "round", "rounds"))
}

/// Why the player of `row` is no longer paired, or else nothing.
pub(crate) fn absence(tournament: &Tournament, row: &Row) -> &'static str {
    match tournament.entrants.get(usize::from(row.entrant)).and_then(|it| it.out) {
        Some(Out::Removed) => "removed",
        Some(_) => "left",
        None => "",
    }
}

/// How `pairing` went for `entrant`, as a letter and as a word. Nothing while it is played.
pub(crate) fn mark(pairing: &Pairing, entrant: u16) -> Option<(&'static str, &'static str)> {
    Some(match pairing.outcome? {
        _ if pairing.players.len() == 1 => ("B", "bye"),
        Outcome::Drawn => ("D", "drew"),
        _ if pairing.winner() == Some(entrant) => ("W", "won"),
        _ => ("L", "lost"),
    })
}

/// A heading, and a line for each entrant in order.
pub(crate) fn ranking(tournament: &Tournament, shorten: impl Fn(&str) -> String) -> Vec<String> {
    let cells = tournament.ranking().into_iter().map(|row| {
        let note = absence(tournament, &row);
        let [rank, points, tiebreak] = [row.rank, row.points, row.tiebreak].map(|n| n.to_string());
        [rank, shorten(row.name.as_str()), points, tiebreak, note.to_owned()]
    });
    aligned(["#", "PLAYER", "POINTS", "TIEBREAK", ""], cells)
}

/// A heading, and a line for each pairing of the latest round. Nothing before the first.
pub(crate) fn pairings(tournament: &Tournament, shorten: impl Fn(&str) -> String) -> Vec<String> {
    let cells = tournament.latest_pairings().map(|pairing| {
        let names = names(tournament, pairing, &shorten);
        let table = pairing.table.filter(|_| pairing.outcome.is_none());
        let table = table.map(|table| table.to_string()).unwrap_or_default();
        [names.join(" v "), outcome(pairing, &names), table]
    });
    let round = round_name(&tournament.heading, tournament.heading.round).to_uppercase();
    let lines = aligned([&round, "RESULT", "TABLE"], cells);
    if lines.len() > 1 { lines } else { Vec::new() }
}

fn names(of: &Tournament, pairing: &Pairing, shorten: impl Fn(&str) -> String) -> Vec<String> {
    pairing.players.iter().map(|&at| shorten(of.name(at).map_or("", Name::as_str))).collect()
}

fn outcome(pairing: &Pairing, names: &[String]) -> String {
    let score = match pairing.outcome {
        Some(Outcome::Won(seat)) => score(&pairing.score, seat),
        Some(Outcome::Drawn) => score(&pairing.score, Seat::ZERO),
        Some(Outcome::Abandoned) | None => String::new(),
    };
    verdict(pairing, names) + &score
}

/// How a pairing stands, without its score.
pub(crate) fn verdict(pairing: &Pairing, names: &[String]) -> String {
    match pairing.outcome {
        _ if names.len() < 2 => "bye".to_owned(),
        None => "playing".to_owned(),
        Some(Outcome::Abandoned) => "abandoned".to_owned(),
        Some(Outcome::Drawn) => "drawn".to_owned(),
        Some(Outcome::Won(seat)) => {
            let how = if pairing.match_id.is_some() { "" } else { " unplayed" };
            format!("{} won{how}", names.get(seat.index()).map_or("", String::as_str))
        }
    }
}

/// The closest win: the one whose loser had the largest share of the winner's score, and of equals
/// the latest. A winner who was not ahead has won by a forfeit, which does not count.
pub(crate) fn best_match(tournament: &Tournament) -> Option<&Pairing> {
    let wins = tournament.pairings.iter().filter_map(|pairing| {
        let Outcome::Won(seat) = pairing.outcome? else { return None };
        let figure = |seat: Seat| pairing.score.get(seat.index()).copied();
        let (winner, loser) = (figure(seat)?, figure(seat.other())?);
        (winner > loser).then(|| (pairing, loser as f64 / winner as f64))
    });
    wins.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(pairing, _)| pairing)
}

/// A few lines to paste in a chat, which end in `link` if there is one.
pub(crate) fn summary(tournament: &Tournament, link: Option<String>) -> Vec<String> {
    let heading = &tournament.heading;
    let players = count(heading.players.into(), "player", "players");
    let mut lines = vec![
        format!("Craps tournament {}: {players}, {}.", heading.name, length(heading)),
        status(heading, None),
    ];
    lines.extend(podium_lines(tournament));
    if heading.champion.is_none() {
        let leaders = tournament.ranking().into_iter().filter(|row| row.points > 0);
        let leaders: Vec<_> = leaders.take(PLACES.len()).collect();
        lines.extend((!leaders.is_empty()).then(|| leading(&leaders)));
    }
    lines.extend(best_match(tournament).map(|best| {
        let (names, round) =
            (names(tournament, best, str::to_owned), round_name(heading, best.round));
        format!("Best match: {} in {round}. {}.", names.join(" against "), outcome(best, &names))
    }));
    lines.extend(link);
    lines
}

fn leading(rows: &[Row]) -> String {
    let places: Vec<_> =
        rows.iter().map(|row| format!("{}. {} ({})", row.rank, row.name, row.points)).collect();
    format!("Ranking: {}", places.join(", "))
}

/// As in `, 540 to 410`, with the figure of `first` first.
fn score(figures: &[u64], first: Seat) -> String {
    let both = figures.get(first.index()).zip(figures.get(first.other().index()));
    both.map(|(one, other)| format!(", {one} to {other}")).unwrap_or_default()
}

/// The champion, the other finalist, and then the rest in order. Nothing without a champion.
pub(crate) fn podium(tournament: &Tournament) -> Vec<Row> {
    let Heading { champion: Some(champion), rounds, .. } = &tournament.heading else {
        return Vec::new();
    };
    let last = tournament.pairings.last().filter(|pairing| pairing.round > *rounds);
    let mut rows = tournament.ranking();
    rows.sort_by_key(|row| {
        let is_finalist = last.is_some_and(|last| last.players.contains(&row.entrant));
        (row.name.key() != champion.key(), !is_finalist)
    });
    rows
}

fn podium_lines(tournament: &Tournament) -> impl Iterator<Item = String> {
    let places = PLACES.into_iter().zip(podium(tournament));
    places.map(|(place, row)| format!("  {place}  {}", row.name))
}

/// The answer to `tournament show`.
pub(crate) fn page(tournament: &Tournament, pause_left: Option<Duration>) -> Vec<String> {
    let heading = &tournament.heading;
    let mut lines = vec![introduction(heading), format(heading)];
    lines.extend(notice(heading));
    lines.push(status(heading, pause_left));
    lines.extend(podium_lines(tournament));
    if !tournament.entrants.is_empty() {
        lines.extend(ranking(tournament, str::to_owned));
    }
    lines.extend(tie_for_final(tournament));
    lines.extend(pairings(tournament, str::to_owned));
    lines
}

fn introduction(Heading { id, name, organiser, .. }: &Heading) -> String {
    format!("Tournament {name} ({id}), organised by {organiser}.")
}

/// What to tell the user who goes by `own` of a tournament whose heading was `before`. If
/// `with_lists`, the ranking and the pairings are among it.
pub(crate) fn news(
    before: Option<&Heading>,
    tournament: &Tournament,
    own: &Name,
    with_lists: bool,
) -> Vec<String> {
    let now = &tournament.heading;
    let plays = tournament.has_player(own);
    let is_ours = plays || now.organiser.key() == own.key();
    let Some(before) = before else {
        let is_open = now.state == State::Open || now.round < now.rounds;
        let offer = (is_open && !plays).then(|| "Type tournament enter to play in it.".to_owned());
        let lines = [Some(introduction(now)), notice(now), Some(status(now, None)), offer];
        return lines.into_iter().flatten().collect();
    };
    let mut lines: Vec<_> =
        notice(now).filter(|_| before.notice != now.notice).into_iter().collect();
    if is_ours {
        let entered = tournament.entrants.iter().skip(before.players as usize);
        let others = entered.filter(|them| them.name.key() != own.key());
        lines.extend(others.map(|them| format!("{} has entered {}.", them.name, now.name)));
    }
    let moment = |at: &Heading| {
        (at.state, at.round, at.paused, at.wait.as_ref().map(std::mem::discriminant))
    };
    if moment(before) == moment(now) || !(is_ours || now.state.has_ended()) {
        return lines;
    }
    let is_between = |at: &Heading| at.wait.is_some() || at.state.has_ended();
    let round_ended = !is_between(before) || before.round != now.round;
    if with_lists && is_ours && now.round > 0 && is_between(now) && round_ended {
        lines.extend(ranking(tournament, str::to_owned));
        lines.extend(tie_for_final(tournament).filter(|_| !now.state.has_ended()));
    }
    lines.push(status(now, None));
    lines.extend(podium_lines(tournament));
    if before.round != now.round && !is_between(now) {
        if with_lists {
            lines.extend(pairings(tournament, str::to_owned));
        }
        lines.extend(own_pairing(tournament, own));
    }
    lines
}

/// Says who takes the second place in the final from someone with the same rank, and why.
pub(crate) fn tie_for_final(tournament: &Tournament) -> Option<String> {
    let heading = &tournament.heading;
    let paired = tournament.pairings.last().filter(|last| last.round > heading.rounds);
    if paired.is_none() && heading.state != State::Final {
        return None;
    }
    let rows = tournament.ranking();
    let still_in = |from: usize| {
        rows.iter().enumerate().skip(from).filter(|(_, row)| absence(tournament, row).is_empty())
    };
    let (at, second) = match paired {
        Some(last) => rows.iter().enumerate().rfind(|(_, row)| last.players.contains(&row.entrant)),
        None => still_in(0).nth(1),
    }?;
    let level: Vec<_> = still_in(at + 1).filter(|(_, row)| row.rank == second.rank).collect();
    let others = match level[..] {
        [] => return None,
        [(_, only)] => only.name.to_string(),
        _ => format!("{} others", level.len()),
    };
    Some(format!("{} ties with {others}, and goes ahead for entering earlier.", second.name))
}

/// Whom `own` plays in the latest round, or that they have a bye.
pub(crate) fn own_pairing(tournament: &Tournament, own: &Name) -> Option<String> {
    let own = tournament.find(own)?;
    let pairing = tournament.latest_pairings().find(|pairing| pairing.players.contains(&own))?;
    Some(match pairing.players.iter().find(|&&player| player != own) {
        Some(&other) => format!("You play {}.", tournament.name(other)?),
        None => "You have a bye, which is worth 2 points.".to_owned(),
    })
}

pub(crate) fn removed(Tournament { heading, .. }: &Tournament) -> String {
    format!("{} has removed you from {}.", heading.organiser, heading.name)
}

/// What our own command has done, unless the tournament's [`news`] says it.
pub(crate) fn obeyed(command: &Command, tournament: &Tournament) -> Option<String> {
    let name = &tournament.heading.name;
    Some(match command {
        Command::New { .. } => {
            format!("You have opened {name}. Type tournament start once everyone has entered.")
        }
        Command::Enter(_) => {
            format!(
                "You have entered {name}. Stay here, and you are taken to each of your matches."
            )
        }
        Command::Leave(_) => format!("You have left {name}."),
        Command::Remove(_, whom) => format!("You have removed {whom} from {name}."),
        _ => return None,
    })
}

/// What is said at a tournament's table: the round, the leaders and the notice.
pub(crate) fn brief(Brief { heading, rows }: &Brief) -> Vec<String> {
    let round = format!("{}, {}.", heading.name, round_name(heading, heading.round));
    let ranking = (heading.round > 1).then(|| leading(rows));
    [Some(round), ranking, notice(heading)].into_iter().flatten().collect()
}

/// A match that has ended, as in `Cy beat Fay, 540 to 410.`
pub(crate) fn result(row: &ListedMatch) -> String {
    let name = |seat: Seat| row.players.get(seat.index()).map_or("", Name::as_str);
    let figures = match row.game.kind() {
        GameKind::Classic => &row.wins,
        GameKind::Casino => &row.chips,
    };
    let first = row.winner.unwrap_or(Seat::ZERO);
    let (one, other, score) = (name(first), name(first.other()), score(figures, first));
    match (row.winner, row.reason) {
        (Some(_), Some(EndReason::Wins | EndReason::Rolls)) => {
            format!("{one} beat {other}{score}.")
        }
        (Some(_), Some(EndReason::Bust)) => format!("{one} beat {other}, who went bust."),
        (Some(_), Some(EndReason::Timeout)) => format!("{one} beat {other}, who timed out."),
        (Some(_), Some(reason)) => format!("{one} beat {other}, who {}.", reason.as_str()),
        (None, Some(EndReason::Rolls | EndReason::Bust)) => {
            format!("{one} and {other} drew{score}.")
        }
        _ => format!("The match of {one} and {other} was abandoned."),
    }
}

/// A heading, and a line for each tournament, in local time.
pub(crate) fn list(all: &[Heading], zone: &TimeZone) -> Vec<String> {
    let cells = all.iter().map(|one| {
        let (name, organiser) = (one.name.to_string(), one.organiser.to_string());
        [
            one.id.to_string(),
            date(one.at, zone),
            name,
            organiser,
            one.players.to_string(),
            stage(one),
        ]
    });
    aligned(["ID", "DATE", "NAME", "ORGANISER", "PLAYERS", "STAGE"], cells)
}

pub(crate) fn capital(mut words: String) -> String {
    words.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    words
}
