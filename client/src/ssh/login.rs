//! Who a guest is, from the user that they log in as and from their key.

use craps_protocol::{ClaimCode, Name, limits::NAME, printable};
use subtle::ConstantTimeEq;

use super::host_key::word;
use crate::environment::ssh_invite::{escape_name, unescape_name};

/// Letters and digits in a code of release 0.1.1, which opens a folder and is no claim's code.
const SHORT_CODE: usize = 12;

/// What does for a guest what a key would.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum GuestCode {
    Claim(ClaimCode),
    Short(String),
}

impl GuestCode {
    fn parse(text: &str) -> Option<Self> {
        if text.len() == SHORT_CODE && text.chars().all(|c| c.is_ascii_alphanumeric()) {
            return Some(Self::Short(text.to_ascii_lowercase()));
        }
        text.parse().ok().map(Self::Claim)
    }

    /// Reads a code that is typed or pasted, by itself or within the command to come back with.
    pub(super) fn typed(text: &str) -> Option<Self> {
        let text = text.rsplit_once('+').map_or(text, |(_, rest)| rest);
        Self::parse(craps_protocol::trimmed(text.split_once('@').map_or(text, |(code, _)| code)))
    }

    fn letters(&self) -> String {
        match self {
            Self::Claim(code) => code.to_string().replace('-', ""),
            Self::Short(letters) => letters.clone(),
        }
    }

    /// The id of the guest who was given this code.
    pub(super) fn id(&self) -> String {
        word(&[b"code", self.letters().as_bytes()], 32)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Login {
    /// The same whenever this guest comes, and fit for a file's name.
    pub id: String,
    /// The ssh user that leads to `id` again.
    pub user: String,
    pub name: Option<Name>,
    pub has_key: bool,
    /// Nothing if they have a key.
    pub code: Option<GuestCode>,
    /// Whether they have brought neither a key nor a code, and so have just been given a code.
    pub is_new: bool,
}

impl Login {
    /// A code in `user` comes before the `key`, since its guest may have made a key meanwhile.
    /// Nothing if there is a `host_user` and this is another.
    pub(super) fn new(user: &str, key: Option<&[u8]>, host_user: Option<&str>) -> Option<Self> {
        let (given, code) = split_code(user);
        let (user, name) = match host_user {
            Some(wanted) => {
                let fits = given.to_ascii_lowercase().as_bytes().ct_eq(wanted.as_bytes());
                (bool::from(fits).then(|| wanted.to_owned())?, None)
            }
            None => {
                let short: String = unescape_name(given).chars().take(NAME).collect();
                let name = printable(&short).parse().unwrap_or_else(|_| Name::player(1));
                (escape_name(name.as_str()), Some(name))
            }
        };
        Some(match (code, key) {
            (None, Some(key)) => {
                let id = word(&[b"key", key], 32);
                Self { id, user, name, has_key: true, code: None, is_new: false }
            }
            (Some(code), _) => Self::by_code(&user, name, code),
            (None, None) => {
                let code = GuestCode::Claim(ClaimCode::random(&mut rand::rng()));
                Self { is_new: true, ..Self::by_code(&user, name, code) }
            }
        })
    }

    pub(super) fn by_code(user: &str, name: Option<Name>, code: GuestCode) -> Self {
        let (id, user) = (code.id(), format!("{user}+{}", code.letters()));
        Self { id, user, name, has_key: false, code: Some(code), is_new: false }
    }

    /// The code of the names that this guest claims. A key or a short code leads to the same one for
    /// as long as the ssh server keeps its `secret`, so their names outlast their folder.
    pub(super) fn claim_code(&self, secret: &str) -> Option<ClaimCode> {
        match &self.code {
            Some(GuestCode::Claim(code)) => Some(code.clone()),
            _ => word(&[b"claim", secret.as_bytes(), self.id.as_bytes()], 24).parse().ok(),
        }
    }
}

/// Splits `USER+CODE`.
pub(super) fn split_code(user: &str) -> (&str, Option<GuestCode>) {
    let split =
        user.rsplit_once('+').and_then(|(user, code)| Some((user, GuestCode::parse(code)?)));
    split.map_or((user, None), |(user, code)| (user, Some(code)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_one_guest_under_any_name() {
        let id = |user, key: &[u8]| Login::new(user, Some(key), None).unwrap().id;
        assert_eq!(id("Ana", b"1"), id("../C++", b"1"));
        assert_ne!(id("Ana", b"1"), id("Ana", b"2"));
    }

    #[test]
    fn a_guest_without_a_key_is_known_again_by_their_code_alone() {
        for host_user in [None, Some("word")] {
            let login = |user: &str, key| Login::new(user, key, host_user).unwrap();
            let first = login("word", None);
            assert_eq!(login(&first.user, None), Login { is_new: false, ..first.clone() });
            assert_eq!(login(&first.user.to_uppercase(), Some(b"key")).id, first.id);
            assert_ne!(login("word", None).id, first.id);
        }
    }

    #[test]
    fn a_code_is_the_same_however_it_is_written() {
        let login = Login::new("Bo", None, None).unwrap();
        let code = login.claim_code("secret").unwrap().to_string();
        let command = format!("ssh -p 7722 {}@dice.example", login.user);
        for typed in [&code, &format!(" {}\r\n", code.to_uppercase()), &login.user, &command] {
            assert_eq!(GuestCode::typed(typed), login.code, "{typed}");
        }
        assert_eq!(Login::new(&format!("Bo+{code}"), None, None).unwrap().id, login.id);
    }

    #[test]
    fn a_released_code_keeps_its_folder_and_only_its_server_knows_its_claims_code() {
        let login = Login::new("Bo+K3X7M2QA5FZD", None, None).unwrap();
        assert_eq!(login.id, word(&[b"code", b"k3x7m2qa5fzd"], 32));
        assert_eq!(login.user, "Bo+k3x7m2qa5fzd");
        assert_ne!(login.claim_code("one").unwrap(), login.claim_code("other").unwrap());
    }

    #[test]
    fn a_host_takes_only_its_word() {
        for user in ["", "root", "wor", "words", "root+aaaaaaaaaaaa"] {
            assert_eq!(Login::new(user, Some(b"key"), Some("word")), None, "{user}");
        }
    }
}
