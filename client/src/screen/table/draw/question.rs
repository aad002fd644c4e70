//! The sentence over the input line: whose turn it is, and what that needs.

use craps_protocol::{GameKind, Match, Phase, Seat};
use ratatui::text::{Line, Span};

use crate::{
    plan::Plan,
    screen::{
        canvas::{fit, theme},
        table::{
            Table,
            board::Board,
            meaning::{Intent, Meaning},
        },
    },
    session::{Action, Answer, Ask},
    text::narration,
};

/// As wide as "Your bets", so that the line beside it stays where it is.
const ROLLING: &str = "The dice…";

pub(super) fn question(table: &Table, meaning: &Meaning) -> Line<'static> {
    if table.leaves_at.is_some() {
        let next = if table.view.tournament.is_some() { "ranking" } else { "next match" };
        return strong(format!("The {next} follows in a moment."));
    }
    if let Some(closed) = &table.visit.closed {
        return strong(closed.clone());
    }
    let Some((state, board)) = table.view.state.as_ref().zip(table.board.as_ref()) else {
        return Line::default();
    };
    let ask = table.view.prompt.map(|prompt| prompt.ask);
    let mut seats = table.view.status.iter().flat_map(|status| &status.seats);
    match (&table.controls.confirming, board) {
        (Some(action), _) => Line::styled(are_you_sure(table, state, action), theme::BAD.bold()),
        _ if table.animation.roll().is_some() => Line::raw(ROLLING),
        _ if table.visit.leaving => Line::raw("Leaving…"),
        _ if let Some(away) = seats.find(|seat| ask.is_none() && !seat.present) => {
            Line::raw(format!("Waiting for {} to come back.", fit(away.name.as_str(), 24)))
        }
        _ if ask == Some(Ask::Again) && matches!(table.visit.plan, Plan::Lesson) => {
            strong("Ready for a real match?".to_owned())
        }
        _ if ask == Some(Ask::Again) => strong(narration::PLAY_AGAIN.to_owned()),
        _ if state.result().is_some() && table.view.tournament.is_some() => Line::default(),
        _ if state.result().is_some() => Line::raw("Waiting to hear whether there is a rematch."),
        (_, Board::Casino(_)) => of_casino(table, state),
        (_, Board::Classic(_)) => of_classic(table, state, meaning),
    }
}

fn are_you_sure(table: &Table, state: &Match, action: &Action) -> String {
    let seat = table.situation().seat;
    let who = match (action, &table.visit.plan) {
        (Action::Answer(..), _) => return narration::ALL_IN.to_owned(),
        (_, Plan::Solo(_)) if state.hand(seat).stake.is_none() => return "Leave the table?".into(),
        (_, Plan::Solo(_)) => {
            let lost = match state.kind() {
                GameKind::Classic => "the wager",
                GameKind::Casino => "any fixed bets",
            };
            return format!("Leave, and lose {lost} on the table?");
        }
        (_, Plan::Hotseat { .. }) => format!(" as {}", state.name(seat)),
        _ => String::new(),
    };
    format!("Resign the match{who}{}?", if *action == Action::Quit { " and leave" } else { "" })
}

fn of_classic(table: &Table, state: &Match, meaning: &Meaning) -> Line<'static> {
    let whose = |seat| whose(table, state, seat);
    let ours = |seat| table.you() == Some(seat) || table.visit.is_hotseat();
    let roll = |seat| format!("{} roll: {}.", whose(seat), narration::needs(state, seat));
    match (table.view.prompt.map(|prompt| prompt.ask), state.phase()) {
        (Some(Ask::Wager { most, .. }), Phase::Wager(seat)) => {
            let amount = match &meaning.enter {
                Intent::Act(Action::Answer(_, Answer::Wager(amount)))
                | Intent::Confirm(Action::Answer(_, Answer::Wager(amount))) => amount.to_string(),
                _ => "-".to_owned(),
            };
            Line::from(vec![
                Span::styled(format!("{} wager: ", whose(seat)), theme::STRONG),
                Span::styled(format!(" {amount} "), theme::seat(seat).patch(theme::CHOSEN)),
                Span::raw(format!("  (1 to {most})")),
            ])
        }
        (Some(Ask::Roll), Phase::Roll(seat)) => strong(roll(seat)),
        (_, Phase::Wager(seat) | Phase::Roll(seat)) if ours(seat) => Line::raw("…"),
        (_, Phase::Wager(seat)) => Line::raw(format!("{} is choosing a wager.", name(state, seat))),
        (_, Phase::Roll(seat)) => Line::raw(roll(seat)),
        (_, Phase::Opening) => Line::raw("The opening roll picks who starts."),
        (_, Phase::Decided | Phase::Over) => Line::raw("…"),
    }
}

fn of_casino(table: &Table, state: &Match) -> Line<'static> {
    if let Some(seat) = table.view.prompt.map(|prompt| prompt.seat) {
        let whose = whose(table, state, seat);
        return match state.rolls_left() {
            Some(1) => Line::styled(format!("{whose} last bets!"), theme::BAD.bold()),
            _ => Line::styled(format!("{whose} bets"), theme::seat(seat).bold()),
        };
    }
    let due = |&seat: &Seat| Some(seat) != table.you() && !table.view.is_ready(seat);
    let due: Vec<_> = state.seats().filter(due).map(|seat| name(state, seat)).collect();
    match (state.phase(), &due[..]) {
        _ if table.is_past_last_call() => Line::raw("No more bets. The dice roll on."),
        (Phase::Wager(_), [one]) => Line::raw(format!("Waiting for {one} to bet.")),
        (Phase::Wager(_), [one, other]) => Line::raw(format!("{one} and {other} are betting.")),
        _ => Line::raw(ROLLING),
    }
}

fn whose(table: &Table, state: &Match, seat: Seat) -> String {
    if table.you() == Some(seat) { "Your".to_owned() } else { name(state, seat) + "'s" }
}

fn name(state: &Match, seat: Seat) -> String {
    fit(state.name(seat).as_str(), 14)
}

fn strong(text: String) -> Line<'static> {
    Line::styled(text, theme::STRONG)
}
