//! The flags and value parsers that `craps` shares with `craps-server`.

pub(crate) use craps_server::internal::{
    DataFlag, GameName, HostingFlags, PasswordFlag, RuleFlags, advertised, arguments,
    relay_address, seed, socket_address, whole,
};
