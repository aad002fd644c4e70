//! The strategies that come with Craps. They are ordinary strategy files.

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("built_in/", $name, ".txt")))),*] };
}

/// Each name with its text, whose first line is a comment that describes it.
pub(crate) const BUILT_IN: [(&str, &str); 8] = files![
    "pass",
    "dont-pass",
    "pass-odds",
    "molly",
    "dolly",
    "six-and-eight",
    "iron-cross",
    "across"
];

/// The comment that describes a built-in strategy, given its text.
pub(crate) fn about(text: &str) -> &str {
    text.lines().next().unwrap_or_default().trim_start_matches("# ")
}
