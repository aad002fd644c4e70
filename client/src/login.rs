//! The name of someone who gives none.

use craps_protocol::{Name, limits};

/// The login name as far as it makes a name.
pub(crate) fn login_name() -> Name {
    let login =
        ["USER", "USERNAME", "LOGNAME"].into_iter().filter_map(|name| std::env::var(name).ok());
    let mut logins = login.chain(whoami::username().ok());
    let fitted =
        logins.find_map(|login| login.chars().take(limits::NAME).collect::<String>().parse().ok());
    fitted.unwrap_or_else(|| Name::player(1))
}
