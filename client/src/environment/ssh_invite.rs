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

    /// The command by which `user` runs `arguments`, which may be empty.
    pub(crate) fn command_for(&self, user: &str, arguments: &str) -> String {
        // With arguments, ssh asks for a terminal only if it is told to.
        let terminal = if arguments.is_empty() { "" } else { " -t" };
        let alias = self.alias.as_ref().map(|alias| format!(" -o HostKeyAlias={alias}"));
        let (alias, port) = (alias.unwrap_or_default(), self.address.port());
        let login = format!("{user}@{}", self.address.host());
        let is_plain = login.chars().all(|c| c.is_alphanumeric() || "@.:+-_".contains(c));
        let login = if is_plain { login } else { format!("'{}'", login.replace('\'', r"'\''")) };
        format!("ssh{terminal}{alias} -p {port} {login} {arguments}").trim_end().to_owned()
    }

    /// What to say beside the command.
    pub(crate) fn fingerprint_advice(&self) -> String {
        format!("The first time, ssh should show them this fingerprint:\n{}", self.fingerprint)
    }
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
            invite.command_for("O'Neil $x", "solo"),
            r"ssh -t -p 7722 'O'\''Neil $x@::1' solo"
        );
        (invite.user, invite.alias) = (Some("word".into()), Some("craps-1".into()));
        assert_eq!(invite.command(), "ssh -o HostKeyAlias=craps-1 -p 7722 word@::1");
    }
}
