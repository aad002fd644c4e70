//! What a person's environment variables say about them and their terminal.

use craps_protocol::{Name, Password, limits};
use craps_server::internal::RelaySecret;
use jiff::tz::TimeZone;

#[derive(Clone)]
pub(crate) struct Variables {
    /// The name of someone who gives none.
    pub login: Name,
    pub password: Option<Password>,
    pub relay_secret: Option<RelaySecret>,
    pub zone: TimeZone,
    pub dumb_terminal: bool,
    pub utf8: bool,
    pub colour: bool,
}

impl Variables {
    /// `variable` looks one up by name. `account` is the login name if no variable gives one.
    pub(crate) fn read(
        variable: impl Fn(&str) -> Option<String>,
        account: Option<String>,
        zone: TimeZone,
    ) -> Self {
        let set = |name: &str| variable(name).filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set).unwrap_or_default();
        let mut logins = ["USER", "USERNAME", "LOGNAME"].into_iter().filter_map(set).chain(account);
        let as_name =
            |login: String| login.chars().take(limits::NAME).collect::<String>().parse().ok();
        let password = set("CRAPS_PASSWORD").and_then(|text| Password::parse(&text).ok());
        Self {
            login: logins.find_map(as_name).unwrap_or_else(|| Name::player(1)),
            password: password.filter(|password| !password.0.is_empty()),
            relay_secret: set("CRAPS_RELAY_SECRET").and_then(|text| text.parse().ok()),
            zone,
            dumb_terminal: set("TERM").is_some_and(|term| term == "dumb"),
            utf8: locale.to_ascii_lowercase().replace('-', "").contains("utf8"),
            colour: set("NO_COLOR").is_none(),
        }
    }
}
