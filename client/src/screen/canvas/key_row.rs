//! The bottom row, which names as many keys as it has room for.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::theme;

/// Keys that people try without being told.
const OBVIOUS: [&str; 2] = ["↑↓", "PgUp"];

/// Keeps Enter and Space, the last key, the first, the help, and then the others in order, while
/// they fit.
pub(crate) fn key_row<'a>(keys: &[(&'a str, &str)], width: u16) -> Line<'a> {
    let fits = |shown: &[usize], gap: usize| {
        let each = shown.iter().map(|&n| keys[n].0.width() + 1 + keys[n].1.width() + gap);
        each.sum::<usize>() <= usize::from(width) + gap
    };
    let main = keys.iter().position(|(key, _)| !OBVIOUS.contains(key));
    let mut by_need: Vec<_> = (0..keys.len()).collect();
    by_need.sort_by_key(|&n| match keys[n].0 {
        "Enter" | "Space" => 0,
        _ if n + 1 == keys.len() => 1,
        _ if Some(n) == main => 2,
        "?" => 3,
        key if OBVIOUS.contains(&key) => 5,
        _ => 4,
    });
    let mut shown = Vec::new();
    for n in by_need {
        shown.push(n);
        if !fits(&shown, 2) {
            shown.pop();
        }
    }
    shown.sort_unstable();
    let gap = if fits(&shown, 3) { "   " } else { "  " };
    let spans = shown
        .into_iter()
        .map(|n| keys[n])
        .flat_map(|(key, does)| [Span::styled(key, theme::STRONG), format!(" {does}{gap}").into()]);
    spans.collect()
}
