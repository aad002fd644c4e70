//! The top row of the live table, and the title of its history.

use craps_protocol::{GameKind, Match};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Table, tournament};
use crate::{plan::Plan, screen::felt::dice, text::casino::narration::progress};

pub(super) fn title(table: &Table) -> String {
    let Some(joined) = &table.view.joined else { return String::new() };
    let label = joined.table.label();
    let place = match table.visit.plan {
        Plan::Solo(_) => Some("solo".to_owned()),
        Plan::Lesson => Some("the lesson".to_owned()),
        Plan::Watch(_) => Some(format!("watching {label}")),
        _ if table.visit.plan.is_local() => None,
        _ => Some(format!("table {label}")),
    };
    let in_play = table.view.state.as_ref().filter(|state| state.result().is_none());
    let parts = match (joined.rules.game.kind(), in_play) {
        (kind, _) if let Some(round) = tournament::round(table) => match kind {
            GameKind::Casino => [in_play.map(progress), Some(round)],
            GameKind::Classic => [Some(round), Some(format!("first to {}", joined.rules.to))],
        },
        (GameKind::Casino, Some(state)) => [Some(progress(state)), place],
        (GameKind::Casino, None) => [place, Some("casino".to_owned())],
        (GameKind::Classic, _) if matches!(table.visit.plan, Plan::Solo(_)) => [place, None],
        (GameKind::Classic, _) => [place, Some(format!("first to {}", joined.rules.to))],
    };
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// Names the watchers, as far as a box of this width has room.
pub(super) fn history_title(table: &Table, width: u16) -> String {
    let title = if table.visit.plan.is_local() { "Rolls" } else { "Rolls and chat" };
    let frame = "╭ Rolls and chat ·  watching ╮".width();
    match watchers_within(table, usize::from(width).saturating_sub(frame)) {
        Some(names) => format!("{title} · {names} watching"),
        None => title.to_owned(),
    }
}

/// As many of the watchers' names as fit in `room` columns, and the number of the rest.
fn watchers_within(table: &Table, room: usize) -> Option<String> {
    let count = table.view.status.as_ref().map(|status| status.watchers).filter(|&n| n > 0)?;
    let names: Vec<_> = table.view.watchers.iter().map(|name| name.as_str()).collect();
    let list = |shown: usize| match (count as usize).saturating_sub(shown) {
        0 => names[..shown].join(", "),
        more => format!("{} +{more}", names[..shown].join(", ")),
    };
    (1..=names.len()).rev().map(list).find(|list| list.width() <= room)
}

pub(super) fn aside(table: &Table, width: u16) -> Line<'static> {
    let watchers = table.view.status.as_ref().map_or(0, |status| status.watchers);
    let rolled = table.view.state.as_ref().is_some_and(|state| state.roll_number() > 0);
    // A match's own rules are the ones that its rolls are checked against.
    let rules = table.view.state.as_ref().map(Match::rules);
    let rules = rules.or(table.view.joined.as_ref().map(|joined| &joined.rules));
    let dice = rules.map(|rules| dice::label(rules, rolled && table.visit.guest.is_none()));
    // The title and the dice need the rest of the row.
    let room = usize::from(width.saturating_sub(68));
    let names = watchers_within(table, room).unwrap_or(watchers.to_string());
    let watching = (watchers > 0 && width >= 50).then(|| Span::raw(format!("{names} watching   ")));
    watching.into_iter().chain(dice).collect()
}
