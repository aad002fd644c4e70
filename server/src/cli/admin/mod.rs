//! `craps-server admin`: gives an order to the server that is running in a folder.

mod report;

use std::{
    fs,
    io::{self, BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, TcpStream},
    path::Path,
    str::FromStr,
};

use anyhow::{Context, bail};
use clap::{Args, Subcommand};
use craps_protocol::{Code, Invalid, Invite, Refusal, Token, trimmed};

use crate::{
    core::{AdminAction, AdminResult},
    net::admin::{ANSWERING, AdminFile, Order},
};

/// More bytes than the server's first line has, which is the id of its run.
const FIRST_LINE: u64 = 32;
/// Matches that one order can void, and more bytes than an id has. That much fits in an order.
const VOIDED: usize = 100;
const LONGEST_ID: usize = 32;

#[derive(Subcommand)]
pub(super) enum AdminCommand {
    /// List the people with their addresses, the tables, and who is muted or banned
    Who,
    /// Speak to everyone, in the lobby and at the tables
    Say {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Close a table, and end its match as abandoned
    Close {
        /// Its id or its invite
        table: String,
    },
    /// End a tournament without a champion, and abandon its matches in play
    Cancel {
        /// Its id, which `craps tournaments` lists
        id: String,
    },
    /// Keep someone's chat and challenges from everyone, until they are pardoned
    Mute(NameWords),
    /// Disconnect someone and close their table. They can come back
    Kick(NameWords),
    /// Kick someone and keep their name out, with their ssh key, and their address unless guests share it
    Ban {
        #[command(flatten)]
        who: NameWords,
        /// Also ban the address of the gateway that they came through, with all of its guests
        #[arg(long)]
        gateway: bool,
    },
    /// Lift a ban or a mute
    Pardon(NameWords),
    /// Free a claimed name
    Release(NameWords),
    /// Take matches out of the standings, and keep their records
    Void {
        /// Each one's id, or the start of it
        #[arg(value_name = "MATCH", required_unless_present = "player", num_args = 1..=VOIDED)]
        ids: Vec<String>,
        /// Every match of this player so far, and their titles
        #[arg(long, value_name = "NAME", conflicts_with = "ids")]
        player: Option<String>,
    },
}

#[derive(Args)]
pub(super) struct NameWords {
    /// In any letter case; a name with spaces needs no quotes
    #[arg(required = true)]
    name: Vec<String>,
}

impl AdminCommand {
    fn action(&self) -> Result<AdminAction, Refusal> {
        let name = |words: &NameWords| parse(&words.name.join(" "), Code::NoPerson);
        Ok(match self {
            Self::Who => AdminAction::Who,
            Self::Say { text } => AdminAction::Say(parse(&text.join(" "), Code::BadRequest)?),
            Self::Close { table } => {
                match table.parse::<Invite>().ok().and_then(|invite| invite.table) {
                    Some(table) => AdminAction::Close(table),
                    None => AdminAction::Close(parse(table, Code::NoTable)?),
                }
            }
            Self::Cancel { id } => AdminAction::Cancel(parse(id, Code::NoTournament)?),
            Self::Mute(words) => AdminAction::Mute(name(words)?),
            Self::Kick(words) => AdminAction::Kick(name(words)?),
            Self::Ban { who, gateway: false } => AdminAction::Ban(name(who)?),
            Self::Ban { who, gateway: true } => AdminAction::BanWithGateway(name(who)?),
            Self::Pardon(words) => AdminAction::Pardon(name(words)?),
            Self::Release(words) => AdminAction::Release(name(words)?),
            Self::Void { player: Some(name), .. } => {
                AdminAction::VoidPlayer(parse(name, Code::NoPerson)?)
            }
            Self::Void { ids, player: None } => {
                let ids: Vec<_> = ids.iter().map(|id| trimmed(id).to_owned()).collect();
                if ids.iter().any(|id| id.is_empty() || id.len() > LONGEST_ID) {
                    return Err(Refusal::new(
                        Code::NoMatch,
                        "Give a match's id, or the start of it.",
                    ));
                }
                AdminAction::Void(ids)
            }
        })
    }
}

fn parse<T: FromStr<Err = Invalid>>(text: &str, code: Code) -> Result<T, Refusal> {
    trimmed(text).parse().map_err(|why| Refusal::new(code, format!("Nothing was done: {why}.")))
}

/// Returns the lines to print. The server's refusal comes back as a [`Refusal`].
pub(super) fn run(
    folder: &Path,
    command: &AdminCommand,
    json: bool,
) -> anyhow::Result<Vec<String>> {
    let action = command.action()?;
    let (socket, token) = connect(folder)?;
    let answer = exchange(socket, &Order { token, action }).context(
        "The server has not answered. If its disk is full or failing, the action is saved once \
         that is mended; its log says more.",
    )??;
    Ok(if json { vec![report::json(&answer).to_string()] } else { report::text(&answer) })
}

/// After a crash the file is stale, so nothing is sent until the port has shown whose it is.
fn connect(folder: &Path) -> anyhow::Result<(TcpStream, Token)> {
    let path = AdminFile::path_in(folder);
    let saved = match fs::read(&path) {
        Err(why) if why.kind() != io::ErrorKind::NotFound => {
            bail!("Cannot read {}: {why}. Run this as the server's user.", path.display())
        }
        saved => saved.ok().and_then(|saved| serde_json::from_slice::<AdminFile>(&saved).ok()),
    };
    let reached = saved.and_then(|AdminFile { port, run, token }| {
        let socket =
            TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, port).into(), ANSWERING).ok()?;
        socket.set_read_timeout(Some(ANSWERING)).ok()?;
        let mut first_line = String::new();
        BufReader::new((&socket).take(FIRST_LINE)).read_line(&mut first_line).ok()?;
        (first_line.trim_end().parse() == Ok(run)).then_some((socket, token))
    });
    reached.with_context(|| {
        format!(
            "No server is running in {}, or it does not answer. Start one, or name its folder with --data.",
            folder.parent().unwrap_or(folder).display()
        )
    })
}

fn exchange(mut socket: TcpStream, order: &Order) -> io::Result<AdminResult> {
    socket.write_all((serde_json::to_string(order)? + "\n").as_bytes())?;
    Ok(serde_json::from_reader(BufReader::new(socket))?)
}
