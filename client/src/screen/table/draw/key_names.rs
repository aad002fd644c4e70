//! The keys that the bottom row names: first what Enter and Space will do, and then the rest.
//! A letter is named alone. Once it is on the line, the row says what Enter makes of it.

use craps_protocol::casino::Odds;

use crate::{
    plan::Plan,
    screen::{
        canvas::Key,
        table::meaning::{Intent, Meaning, Situation},
    },
    session::{Action, Answer, Ask},
};

/// `close` is what closing the page comes to.
pub(super) fn keys(situation: &Situation<'_>, meaning: &Meaning, close: &'static str) -> Vec<Key> {
    let is_previewed = meaning.preview.is_some();
    let name = |key, intent: &Intent| {
        let does = match intent {
            Intent::Nothing | Intent::Refuse(_) | Intent::TypeSpace => return None,
            Intent::OfferAsChat => "twice says it",
            Intent::AddChips => "add",
            Intent::Keep => "bet",
            Intent::Seal(_) if is_previewed => "bet and roll",
            Intent::Seal(_) => "roll",
            Intent::Act(action) => verb(action),
            Intent::Confirm(Action::Answer(..)) => "go all in…",
            Intent::Confirm(Action::Resign) => "resign…",
            Intent::Confirm(_) => "leave…",
            Intent::Withdraw => "no",
            Intent::Mute(_, true) => "hide their chat",
            Intent::Mute(_, false) => "show their chat",
            Intent::Help => "help",
            Intent::Hint(_) => "hint",
            Intent::Replay => "replay",
            Intent::Save => "save it to send",
            Intent::NextOpponent => situation.next_opponent()?.1,
            Intent::Close => close,
        };
        Some((key, does))
    };
    let mut keys: Vec<_> =
        name("Space", &meaning.space).into_iter().chain(name("Enter", &meaning.enter)).collect();
    let mut looks_back = Vec::new();
    if situation.ended().is_some() {
        looks_back.extend(situation.can_replay().then_some(("r", "replay")));
        looks_back.push(("s", "save"));
    }
    let ask = situation.view.prompt.map(|prompt| prompt.ask);
    match ask {
        _ if !situation.line.is_empty() => {
            let is_call = meaning.space == Intent::TypeSpace && ask == Some(Ask::Bets);
            keys.extend(is_call.then_some(("Tab", "complete")));
            keys.push(("Esc", "clear"));
            return keys;
        }
        _ if situation.confirming.is_some() => {
            return [("y", "yes")].into_iter().chain(keys).collect();
        }
        _ if situation.view.joined.is_none() => return vec![("Esc", "cancel")],
        _ if !situation.is_open() => {
            return keys.into_iter().chain(looks_back).chain([("PgUp", "history")]).collect();
        }
        Some(Ask::Bets) if matches!(situation.visit.plan, Plan::Lesson) => {
            return [keys, vec![("hint", "type it for me"), ("q", "leave")]].concat();
        }
        Some(Ask::Wager { .. }) => keys.push(("0-9 ←→↑↓", "change")),
        Some(Ask::Bets) => {
            let odds = situation.view.state.as_ref().map(|state| state.table().house.odds);
            let odds = (odds != Some(Odds::Times(0))).then_some(("o", "odds"));
            keys.extend([Some(("←↑↓→", "spot")), odds, Some(("s", "same"))].into_iter().flatten());
        }
        Some(Ask::Again) => match situation.next_opponent() {
            Some(('y', does)) => keys.extend([("y", does), ("n", "stop")]),
            Some(_) => keys.extend([("y", "play again"), ("n", "stop"), ("b", "bold opponent")]),
            None => keys.extend([("y", "play again"), ("n", "stop")]),
        },
        Some(Ask::Roll) | None => keys.push(("PgUp", "history")),
    }
    keys.extend(looks_back);
    let has_hints = ask == Some(Ask::Bets) && matches!(situation.visit.plan, Plan::Computer { .. });
    keys.extend(has_hints.then_some(("hint", "advice")));
    keys.extend(situation.can_talk().then_some(("t TEXT", "talk")));
    match ask {
        Some(Ask::Bets) => {
            keys.extend([("u", "undo"), ("x", "clear"), ("+/-", "bet"), ("m", "most")])
        }
        _ => keys.extend(situation.can_resign().then_some(("r", "resign"))),
    }
    keys.push(("?", "help"));
    keys.extend((ask != Some(Ask::Again)).then_some(("q", "leave")));
    keys
}

fn verb(action: &Action) -> &'static str {
    match action {
        Action::Answer(_, Answer::Wager(_)) => "wager",
        Action::Answer(_, Answer::Roll | Answer::Bets(_)) => "roll",
        Action::Answer(_, Answer::Again(_)) => "play again",
        Action::Say(_) => "say it",
        Action::Resign => "resign",
        Action::Quit => "leave",
    }
}
