//! What a guest with only ssh needs to get in.

use craps_protocol::Address;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SshInvite {
    pub address: Address,
    /// The word to log in with at a host. At a gateway, guests log in under their names.
    pub user: Option<String>,
    /// The host key's, as ssh shows it.
    pub fingerprint: String,
    /// What ssh should remember the key by, if the address may have been someone else's.
    pub alias: Option<String>,
}

impl SshInvite {
    /// The command to pass on.
    pub(crate) fn command(&self) -> String {
        self.command_for(self.user.as_deref().unwrap_or("NAME"), "")
    }

    /// The command by which `user` runs `arguments`, which may be empty. A name must first go
    /// through [`escape_name`].
    pub(crate) fn command_for(&self, user: &str, arguments: &str) -> String {
        // With arguments, ssh asks for a terminal only if it is told to.
        let terminal = if arguments.is_empty() { "" } else { " -t" };
        let alias = self.alias.as_ref().map(|alias| format!(" -o HostKeyAlias={alias}"));
        let (alias, port) = (alias.unwrap_or_default(), self.address.port());
        let host = self.address.host();
        format!("ssh{terminal}{alias} -p {port} {user}@{host} {arguments}").trim_end().to_owned()
    }

    /// What to say beside the command.
    pub(crate) fn fingerprint_advice(&self) -> String {
        format!("The first time, ssh should show them this fingerprint:\n{}", self.fingerprint)
    }
}

/// `name` as an ssh user that no shell or ssh refuses or misreads: O'Neil is `O_x27_Neil`.
///
/// Quotes would not do, since OpenSSH itself refuses punctuation, and some versions expand `%`.
pub(crate) fn escape_name(name: &str) -> String {
    let escape = |(at, c): (usize, char)| {
        let is_plain = match c {
            '-' => at > 0,
            '_' => !name[at..].starts_with("_x"),
            _ => c == '.' || c.is_alphanumeric(),
        };
        if is_plain { c.to_string() } else { format!("_x{:x}_", u32::from(c)) }
    };
    name.char_indices().map(escape).collect()
}

/// Undoes [`escape_name`]. Whatever is no escape stays as it is.
pub(crate) fn unescape_name(mut user: &str) -> String {
    let mut name = String::new();
    while let Some(first) = user.chars().next() {
        let escaped = user.strip_prefix("_x").and_then(|rest| {
            let (digits, rest) = rest.split_once('_')?;
            Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest))
        });
        let (c, rest) = escaped.unwrap_or((first, &user[first.len_utf8()..]));
        name.push(c);
        user = rest;
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_pastes_into_a_shell() {
        let address = Address::parse("[::1]", 7722).unwrap();
        let mut invite = SshInvite { address, user: None, fingerprint: String::new(), alias: None };
        assert_eq!(invite.command(), "ssh -p 7722 NAME@::1");
        assert_eq!(
            invite.command_for(&escape_name("O'Neil"), "solo"),
            "ssh -t -p 7722 O_x27_Neil@::1 solo"
        );
        (invite.user, invite.alias) = (Some("word".into()), Some("craps-1".into()));
        assert_eq!(invite.command(), "ssh -o HostKeyAlias=craps-1 -p 7722 word@::1");
    }

    #[test]
    fn any_name_comes_through_whole() {
        for name in ["-o $x;`y`", "a+abcdefghijkl", "a@b%h\\", "_x27_", "'x27'", "_'_x", "🎲 骰子"]
        {
            let user = escape_name(name);
            assert!(user.chars().all(|c| c.is_alphanumeric() || c == '_'), "{user}");
            assert_eq!(unescape_name(&user), name);
        }
        for name in ["Bo_42", "Zoë", "a.b-c", "Max_"] {
            assert_eq!([escape_name(name), unescape_name(name)], [name; 2]);
        }
        assert_eq!(unescape_name("a_xyz_ _xd800_"), "a_xyz_ _xd800_");
    }
}
