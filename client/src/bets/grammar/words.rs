//! Cuts a call into words.

use crate::text::typed::command_text;

/// Words that say nothing about a bet.
const FILLERS: [&str; 13] = [
    "a", "an", "the", "my", "me", "bet", "bets", "please", "give", "gimme", "turn", "are", "worth",
];

/// `typed` in lower case and usual width, without apostrophes, and with spaces between its words.
/// A hyphen between two words is a space. Any other stays, so that -5 is never read as 5.
/// So does that of a hop's dice, so that neither die is ever read as the amount.
pub(super) fn spaced(typed: &str) -> String {
    let text = command_text(typed)
        .replace(['\'', '’', '‘', 'ʼ', '`', '´'], "")
        .replace(['‐', '‑', '–', '−'], "-")
        .replace(['=', ':', '_'], " ")
        .replace(['&', '/'], " and ");
    let is_dice = |word: &str| matches!(word.as_bytes(), [b'1'..=b'6', b'-', b'1'..=b'6']);
    let stays =
        |word: &str| word.split('-').any(str::is_empty) || (is_dice(word) && text.contains("hop"));
    let words = text
        .trim_end()
        .trim_end_matches(['.', '!'])
        .split_whitespace()
        .map(|word| if stays(word) { word.to_owned() } else { word.replace('-', " ") });
    words.collect::<Vec<_>>().join(" ")
}

/// The words of what [`spaced`] returns, after any `bet` that leads them.
pub(super) fn split(spaced: &str) -> Vec<&str> {
    spaced.strip_prefix("bet ").unwrap_or(spaced).split_whitespace().collect()
}

pub(super) fn without_fillers<'a>(words: &[&'a str]) -> Vec<&'a str> {
    words.iter().copied().filter(|word| !FILLERS.contains(word)).collect()
}

/// Whether `line` is one of these words, however it was typed.
pub(crate) fn is_one_of(line: &str, words: &[&str]) -> bool {
    matches!(split(&spaced(line))[..], [word] if words.contains(&word))
}
