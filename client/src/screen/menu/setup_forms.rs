//! The forms that set up each way to play.

use craps_protocol::{DEFAULT_PORT, Invite, Name, Password, Rules};

use crate::{
    data::{DataDir, LastChips},
    environment::Environment,
    failure::Failure,
    plan::{
        AutoMatches, HostArgs, JoinArgs, Plan, PlayArgs, Playing, Setup, SoloArgs, TablesArgs,
        User, WatchArgs,
        shared_flags::{self, HostingFlags, whole},
    },
    screen::{
        dialogs::rule_entries::{self, CASINO, CLASSIC, GAME, ROLLS},
        widgets::form::{Form, Wrong},
    },
    text::plural::chips,
};

const NAME: &str = "Your name";
const SECOND: &str = "Second player";
const OPPONENT: &str = "Opponent";
const START: &str = "Start";
const GAMES: &str = "Games";
pub(crate) const SERVER: &str = "Invite";
const RECENT: &str = "Or go back to";
const TABLE: &str = "Table";
const SSH: &str = "Guest needs";
const RELAY: &str = "Relay";
const RELAY_SECRET: &str = "Relay secret";
const LISTEN: &str = "Listen on";
const ADVERTISE: &str = "Advertise";
const PASSWORD: &str = "Password";
const UNFINISHED: &str = "Last match";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    Computer,
    Hotseat,
    Solo,
    Host,
    Join,
    Watch,
    /// Planned as watching, until a table is chosen from the list.
    Lobby,
}

/// What earlier matches change on a form.
#[derive(Default)]
pub(crate) struct Past {
    /// Whoever has beaten the computer is offered the bold one.
    has_won: bool,
    last_chips: Option<LastChips>,
}

impl Past {
    pub(super) fn of(way: Way, data: &DataDir) -> Self {
        let history = |needed_by| (way == needed_by).then(|| data.history().ok()).flatten();
        Self {
            has_won: history(Way::Computer).is_some_and(|past| past.has_beaten_computer()),
            last_chips: history(Way::Solo).and_then(|past| past.last_chips()),
        }
    }

    /// The table to go to, if `form` says to carry on with the last chips.
    pub(super) fn carried_on(&self, form: &Form) -> Option<Plan> {
        let last = self.last_chips.as_ref().filter(|_| form.chosen(START) == 0)?;
        Some(Plan::Solo(last.rules.clone()))
    }
}

/// `recent` are the servers that were used last.
pub(crate) fn form(way: Way, name: &Name, recent: &[Invite], past: &Past) -> Form {
    let named =
        |form: Form| form.text(NAME, name, "Press Enter to start, or change anything first.");
    let invited = |title| {
        let hint = "Paste the invite, or the whole command that the host sent. A plain HOST:PORT works too.";
        let form = Form::new(title).text(SERVER, "craps://...", hint);
        let addresses: Vec<_> = recent.iter().map(|server| &server.address).collect();
        named(match recent {
            [] => form,
            _ => {
                form.choice(RECENT, &addresses, "The server to go to if the invite is left blank.")
            }
        })
    };
    match way {
        Way::Computer => {
            let hint = "Bold plays to win. Steady only bets on pass and takes odds, so it is good to learn from.";
            for_two(named(Form::new("Play the computer")))
                .choice(OPPONENT, &["bold", "steady"], hint)
                .starting_at(usize::from(!past.has_won))
                .only_with(GAME, CASINO)
        }
        Way::Hotseat => for_two(named(Form::new("Two at this keyboard")).text(
            SECOND,
            Name::player(2),
            "Who you play against.",
        )),
        Way::Solo => match (named(Form::new("Solo")), &past.last_chips) {
            (form, None) => solo(form),
            (form, Some(last)) => {
                let hint = "Carry on with what your last solo casino match with fair dice left you, at the same limits and house rules.";
                let carry_on = format!("carry on with {}", chips(last.rules.chips));
                form.choice(START, &[&*carry_on, "afresh"], hint)
                    .starting_at(last.has_moved_on.into())
                    .all_only_with(START, 1, solo)
            }
        },
        Way::Host => hosting(for_two(named(Form::new("Host a table")))),
        Way::Join => invited("Join a table")
            .choice(
                TABLE,
                &["the invite's, or any", "open a new one", "open a private one"],
                "A seat that is still held for you comes first.",
            )
            .choice(
                GAME,
                &["the invite's, or classic", "casino"],
                "Which game to be paired at, or to open a table for.",
            ),
        Way::Watch => invited("Watch a table"),
        Way::Lobby => invited("Lobby"),
    }
}

fn solo(form: Form) -> Form {
    let form = rule_entries::game(form)
        .text(GAMES, "until you stop", "How many games to play. Blank asks after each one.")
        .only_with(GAME, CLASSIC)
        .text(ROLLS, "until you stop", "How many rolls to bet on.")
        .only_with(GAME, CASINO);
    rule_entries::chips_and_seed(form, &Rules::default())
}

fn for_two(form: Form) -> Form {
    rule_entries::for_two(form, &Rules::default())
}

fn hosting(form: Form) -> Form {
    let ssh = "A guest can come by ssh with nothing installed, but then has to trust your machine with their dice.";
    let relay = "The HOST of a bore server. It lets a guest on another network reach you, with no change to your router.";
    let secret = "If the relay has one, whoever runs it can tell you. Your guest does not need it.";
    let listen = "A port, or ADDR:PORT. Port 0 picks a free one.";
    let advertise = "HOST[:PORT] for the invite, if your guest comes through a router or a tunnel.";
    let password = "If you set one, your guest and any watchers need it.";
    let unfinished = "If your last match is unfinished. A resumed match keeps its own rules.";
    form.choice(SSH, &["Craps", "Craps, or only ssh"], ssh)
        .text(RELAY, "none", relay)
        .secret(RELAY_SECRET, "CRAPS_RELAY_SECRET, or none", secret)
        .text(LISTEN, format!("port {DEFAULT_PORT}"), listen)
        .text(ADVERTISE, "this machine's address", advertise)
        .secret(PASSWORD, "CRAPS_PASSWORD, or none", password)
        .choice(UNFINISHED, &["resume it", "abandon it"], unfinished)
}

/// A form that is filled in, as the arguments of the command that does the same.
#[allow(clippy::large_enum_variant, reason = "there is one at a time, and it is used at once")]
pub(crate) enum Filled {
    Play(Setup),
    Watch(WatchArgs),
}

impl Filled {
    pub(crate) fn plan(self, env: &Environment) -> Result<(Plan, User), Failure> {
        match self {
            Self::Play(setup) => setup.plan(env),
            Self::Watch(args) => Ok(args.plan(env)),
        }
    }
}

/// `name`, one of `recent` and `password` stand where the form leaves them blank.
pub(crate) fn read(
    way: Way,
    form: &Form,
    name: &Name,
    recent: &[Invite],
    password: Option<Password>,
) -> Result<Filled, Wrong> {
    let server = || match recent.get(form.chosen(RECENT)) {
        Some(used) => Ok(form.read(SERVER, str::parse)?.unwrap_or_else(|| used.clone())),
        None => form.need(SERVER, str::parse),
    };
    let (game, rules) = rule_entries::read(form)?;
    let name = form.read(NAME, str::parse)?.unwrap_or_else(|| name.clone());
    let mut playing = Playing { name: vec![name], ..Playing::default() };
    playing.name.extend(form.read(SECOND, str::parse)?);
    let password = form.read(PASSWORD, Password::parse)?.or(password).into();
    let matches = AutoMatches::default();
    Ok(Filled::Play(match way {
        Way::Computer | Way::Hotseat => Setup::Play(PlayArgs {
            game,
            hotseat: way == Way::Hotseat,
            opponent: (form.chosen(OPPONENT) == 1).then(|| "steady".to_owned()),
            playing,
            matches,
            rules,
        }),
        Way::Solo => {
            let games = form.read(GAMES, whole::<_, 1, { u64::MAX }>)?;
            Setup::Solo(SoloArgs { game, games, playing, rules })
        }
        Way::Host => {
            let hosting = HostingFlags {
                listen: form.read(LISTEN, shared_flags::socket_address::<DEFAULT_PORT>)?,
                advertise: form.read(ADVERTISE, shared_flags::advertised)?,
                relay: form.read(RELAY, shared_flags::relay_address)?,
                relay_secret: form.read(RELAY_SECRET, str::parse)?,
            };
            if hosting.relay.is_some() {
                form.read(ADVERTISE, |_| {
                    Err::<(), _>("leave it blank, since the invite has the relay's address")
                })?;
            }
            let new = form.chosen(UNFINISHED) == 1;
            Setup::Host(HostArgs {
                game,
                new,
                ssh: form.chosen(SSH) == 1,
                password,
                playing,
                matches,
                rules,
                hosting,
            })
        }
        Way::Join => {
            let mut server = server()?;
            let (new, private) = (form.chosen(TABLE) > 0, form.chosen(TABLE) == 2);
            // Choosing a new table here is choosing it instead of the invite's.
            server.table.take_if(|_| new);
            Setup::Join(JoinArgs { game, server, new, private, password, playing, matches, rules })
        }
        Way::Watch | Way::Lobby => {
            let at = TablesArgs { server: server()?, password };
            return Ok(Filled::Watch(WatchArgs {
                follow: false,
                at,
                table: None,
                name: playing.name.pop(),
                log: None,
            }));
        }
    }))
}
