//! Who a guest is, from the user that they log in as and from their key.

use craps_protocol::{Name, limits::NAME, printable};
use subtle::ConstantTimeEq;

use super::host_key::word;
use crate::environment::ssh_invite::{escape_name, unescape_name};

/// Letters and digits in the code of a guest without a key, at five bits each.
const CODE: usize = 12;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Login {
    /// The same whenever this guest comes, and fit for a file's name.
    pub id: String,
    /// The ssh user that leads to `id` again.
    pub user: String,
    pub name: Option<Name>,
    pub has_key: bool,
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
            (None, Some(key)) => Self { id: word(&[b"key", key], 32), user, name, has_key: true },
            (code, _) => {
                let code = code.unwrap_or_else(|| word(&[&rand::random::<[u8; 16]>()], CODE));
                let id = word(&[b"code", code.as_bytes()], 32);
                Self { id, user: format!("{user}+{code}"), name, has_key: false }
            }
        })
    }
}

/// Splits `USER+CODE`.
pub(super) fn split_code(user: &str) -> (&str, Option<String>) {
    match user.rsplit_once('+') {
        Some((user, code))
            if code.len() == CODE && code.chars().all(|c| c.is_ascii_alphanumeric()) =>
        {
            (user, Some(code.to_ascii_lowercase()))
        }
        _ => (user, None),
    }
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
            assert_eq!(login(&first.user, None), first);
            assert_eq!(login(&first.user.to_uppercase(), Some(b"key")).id, first.id);
            assert_ne!(login("word", None).id, first.id);
        }
    }

    #[test]
    fn a_host_takes_only_its_word() {
        for user in ["", "root", "wor", "words", "root+aaaaaaaaaaaa"] {
            assert_eq!(Login::new(user, Some(b"key"), Some("word")), None, "{user}");
        }
    }
}
