//! Finds invites in text that has been through a chat app or a mail program.

use crate::value::text::is_invisible;

pub(super) const SCHEME: &str = "craps://";
pub(super) const KEY_LENGTH: usize = 26;

/// What is left at either side of a line break by a quoted reply, quoted-printable mail, or the
/// border of a terminal's pane.
const MARGINS: [char; 4] = ['>', '=', '|', '│'];
/// Quotes, emphasis and punctuation. A plain address has no scheme or key to show where it ends.
const AROUND_AN_ADDRESS: &str = "\"'`“”„‘’«»「」<>()（）*,;!?，、。！？";

pub(super) struct Pasted {
    /// In lower case, without invisible characters and escapes.
    visible: String,
    /// The words of `visible` run together, since a line may be broken anywhere, and a form turns
    /// that break into a space.
    joined: String,
    /// Where each word ends in `joined`.
    word_ends: Vec<usize>,
}

impl Pasted {
    pub(super) fn new(text: &str) -> Self {
        let visible: String = text.chars().filter(|&c| !is_invisible(c) && c != '\\').collect();
        let visible = visible.to_ascii_lowercase().replace("%5b", "[").replace("%5d", "]");
        let (mut joined, mut word_ends) = (String::new(), Vec::new());
        for word in visible.split_whitespace() {
            joined.push_str(word.trim_matches(MARGINS));
            word_ends.push(joined.len());
        }
        Self { visible, joined, word_ends }
    }

    /// What follows each scheme, up to the end of its key. It may be damaged.
    pub(super) fn invites(&self) -> impl Iterator<Item = &str> {
        let mut parts = self.joined.split(SCHEME);
        let mut end = parts.next().map_or(0, str::len);
        parts.map(move |part| {
            let start = end + SCHEME.len();
            end = start + part.len();
            self.through_key(part, start)
        })
    }

    /// `part`, which is at `start` in `joined`, without what follows its key.
    fn through_key<'a>(&self, part: &'a str, start: usize) -> &'a str {
        let Some(slash) = part.find('/') else { return part };
        let letters =
            |from: usize| part[from..].bytes().take_while(u8::is_ascii_alphanumeric).count();
        let word_end = |from: usize| {
            let next = self.word_ends.partition_point(|&end| end < start + from);
            self.word_ends.get(next).map_or(part.len(), |end| part.len().min(end - start))
        };
        let mut key = slash + 1;
        while letters(key) < KEY_LENGTH && part[key + letters(key)..].starts_with('/') {
            key += letters(key) + 1;
        }
        let end = key + KEY_LENGTH;
        if letters(key) == KEY_LENGTH || (letters(key) > KEY_LENGTH && word_end(end) == end) {
            return &part[..end];
        }
        // The words after a damaged key must not count towards its length.
        part[..word_end(key + 1)].trim_end_matches(|c: char| !c.is_alphanumeric())
    }

    /// The text as a plain address.
    pub(super) fn address(&self) -> &str {
        let around = |c: char| c.is_whitespace() || AROUND_AN_ADDRESS.contains(c);
        let text = self.visible.trim_start_matches(around);
        let command = ["craps join ", "craps watch "].iter().find_map(|c| text.strip_prefix(c));
        let text = command.unwrap_or(text).trim_matches(around);
        let bare = text.trim_end_matches(|c| around(c) || c == '.');
        // A dot straight after a host's name makes the name absolute.
        let is_name = !bare.contains(':') && bare.contains(|c: char| c.is_ascii_alphabetic());
        if is_name && text.strip_suffix('.') == Some(bare) { text } else { bare }
    }
}
