//! Line mode: the lines for each update.

use craps_protocol::{GameKind, Joined, Match, Phase, Seat, casino::Layout};

use super::plain_casino;
use crate::{
    environment::Guest,
    plan::Plan,
    session::{Ask, Prompt, Update},
    table_client::TableView,
    text::{narration, notices},
};

/// The lines for an update that `view` has taken in, beyond the view's own news.
pub(super) fn update(
    update: &Update,
    view: &TableView,
    plan: &Plan,
    own_bets: Option<(Seat, &Layout)>,
) -> Vec<String> {
    match update {
        Update::Listening { address, invite, advice, ssh } => {
            let mut lines = vec![format!("Listening on {address}. Your guest runs:")];
            lines.extend(set_apart(notices::join_command(invite, None)));
            if let Some(ssh) = ssh {
                lines.push(notices::OR_BY_SSH.to_owned());
                lines.extend(set_apart(ssh.command()));
                lines.push(ssh.fingerprint_advice());
            }
            lines.extend(advice.clone());
            lines
        }
        // The lesson brings in the game's words one at a time, and asks its own questions.
        Update::Joined { .. } if matches!(plan, Plan::Lesson) => {
            vec![narration::welcome(), "Type quit to leave the lesson at any step.".to_owned()]
        }
        Update::Prompt(Prompt { ask: Ask::Bets, .. }) if matches!(plan, Plan::Lesson) => {
            vec![String::new()]
        }
        Update::Joined { joined, .. } => welcome(joined, plan),
        Update::Event(moment, _) => narration::transcript(moment),
        Update::Prompt(prompt) => vec![question(*prompt, view, own_bets.map(|(_, bets)| bets))],
        _ => Vec::new(),
    }
}

fn welcome(joined: &Joined, plan: &Plan) -> Vec<String> {
    let mut lines = vec![narration::welcome()];
    lines.extend(narration::game(&joined.rules).map(String::from));
    lines.push(narration::table_rules(&joined.rules, matches!(plan, Plan::Solo(_))));
    let (name, table) = (&joined.name, joined.table.label());
    lines.push(match joined.seat {
        _ if plan.is_local() => "Type help for the commands.".to_owned(),
        Some(_) => format!("You are {name}, at table {table}. Type help for the commands."),
        None => format!("You are watching table {table} as {name}. Type help for the commands."),
    });
    lines
}

/// What to say while the second seat is free.
pub(super) fn waiting(view: &TableView, plan: &Plan, guest: Option<&Guest>) -> Vec<String> {
    match (plan, &view.invite) {
        (Plan::Join { .. }, Some(invite)) => {
            let waiting = "Waiting for an opponent. To sit at this table, they run:".to_owned();
            [waiting].into_iter().chain(set_apart(notices::join_command(invite, guest))).collect()
        }
        (Plan::Host(_), _) => vec!["Waiting for your guest.".to_owned()],
        _ => vec!["Waiting for a second player.".to_owned()],
    }
}

/// On a line of its own, so that it copies cleanly.
fn set_apart(command: String) -> [String; 3] {
    [String::new(), command, String::new()]
}

pub(super) fn yes_or_no(question: &str) -> String {
    format!("{question} (yes or no)")
}

fn question(Prompt { seat, ask, .. }: Prompt, view: &TableView, bets: Option<&Layout>) -> String {
    let Some(state) = &view.state else { return String::new() };
    let name = state.name(seat);
    match ask {
        Ask::Wager { most, usual } => {
            format!("{name}, your wager? (1 to {most}; Enter for {usual})")
        }
        Ask::Roll => format!("{name}, press Enter to roll. ({})", narration::needs(state, seat)),
        Ask::Bets => plain_casino::question(state, seat, bets.unwrap_or(state.standing(seat))),
        Ask::Again => yes_or_no(narration::PLAY_AGAIN),
    }
}

/// The answer to `status`.
pub(super) fn status(view: &TableView, own_bets: Option<(Seat, &Layout)>) -> Vec<String> {
    let Some(state) = &view.state else { return vec!["The match has not started.".to_owned()] };
    let mut lines = match state.kind() {
        GameKind::Casino if state.result().is_none() => plain_casino::status(view, state, own_bets),
        GameKind::Casino | GameKind::Classic => score_and_turn(view, state),
    };
    if let Some(status) = view.status.as_ref().filter(|_| view.invite.is_some()) {
        let away = status.seats.iter().filter(|seat| !seat.present);
        lines.extend(away.map(|seat| format!("{} is away.", seat.name)));
        lines.push(narration::watching(status.watchers));
        lines.extend(view.watchers.iter().map(narration::watcher));
    }
    lines
}

fn score_and_turn(view: &TableView, state: &Match) -> Vec<String> {
    let games = state.seats().map(|seat| match (state.hand(seat).stake, state.hand(seat).point) {
        (Some(stake), Some(point)) => format!(" Wager {stake}, point {point}."),
        (Some(stake), None) => format!(" Wager {stake}."),
        (None, _) => String::new(),
    });
    let mut lines: Vec<_> =
        narration::tallies(state).zip(games).map(|(tally, game)| tally + &game).collect();
    lines.push(match (state.phase(), state.result()) {
        (_, Some(end)) => narration::result(state, end),
        _ if view.prompt.is_some_and(|prompt| prompt.ask == Ask::Again) => {
            narration::PLAY_AGAIN.to_owned()
        }
        (Phase::Wager(seat), _) => format!("{} is to wager.", state.name(seat)),
        (Phase::Roll(seat), _) => {
            format!("{} is to roll: {}.", state.name(seat), narration::needs(state, seat))
        }
        _ => "The dice are in the air.".to_owned(),
    });
    lines
}
