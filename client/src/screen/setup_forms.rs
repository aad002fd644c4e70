//! The forms that set up each way to play.

use craps_protocol::{
    Alternate, Code, DEFAULT_PORT, Game, Invite, Name, Password, RuleChoices, Rules, limits,
};

use super::{
    display::Screen,
    form::{Form, Wrong},
};
use crate::{
    environment::Environment,
    failure::{Exit, Failure},
    plan::{
        AutoMatches, GameFlags, GameName, HostArgs, JoinArgs, Plan, PlayArgs, Playing, Setup,
        SoloArgs, TablesArgs, User, WatchArgs,
        shared_flags::{self, HostingFlags, RuleFlags, whole},
    },
};

const NAME: &str = "Your name";
const SECOND: &str = "Second player";
const GAME: &str = "Game";
const ROLLS: &str = "Rolls";
const TO: &str = "First to";
const ALTERNATE: &str = "The dice pass";
const CHIPS: &str = "Chips";
const GAMES: &str = "Games";
const CLOCK: &str = "Clock";
const GRACE: &str = "Grace";
const SEED: &str = "Seed";
pub(super) const SERVER: &str = "Invite";
const RECENT: &str = "Or go back to";
const TABLE: &str = "Table";
const SSH: &str = "Guest needs";
const RELAY: &str = "Relay";
const RELAY_SECRET: &str = "Relay secret";
const LISTEN: &str = "Listen on";
const ADVERTISE: &str = "Advertise";
const PASSWORD: &str = "Password";
const UNFINISHED: &str = "Last match";

/// The options of [`GAME`].
const CLASSIC: usize = 0;
const CASINO: usize = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Computer,
    Hotseat,
    Solo,
    Host,
    Join,
    Watch,
    /// Planned as watching, until a table is chosen from the list.
    Lobby,
}

/// `recent` are the servers that were used last.
pub(super) fn form(way: Way, name: &Name, recent: &[Invite]) -> Form {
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
        Way::Computer => for_two(named(Form::new("Play the computer"))),
        Way::Hotseat => for_two(named(Form::new("Two at this keyboard")).text(
            SECOND,
            Name::player(2),
            "Who you play against.",
        )),
        Way::Solo => chips_and_seed(
            game(named(Form::new("Solo")))
                .text(GAMES, "until you stop", "How many games to play. Blank asks after each one.")
                .only_with(GAME, CLASSIC)
                .text(ROLLS, "until you stop", "How many rolls to bet on.")
                .only_with(GAME, CASINO),
            &Rules::default(),
        ),
        Way::Host => for_two(named(Form::new("Host a table")))
.choice(SSH, &["Craps", "Craps, or only ssh"], "A guest can come by ssh with nothing installed, but then has to trust your machine with their dice.")
.text(RELAY, "none", "The HOST of a bore server. It lets a guest on another network reach you, with no change to your router.")
.secret(RELAY_SECRET, "CRAPS_RELAY_SECRET, or none", "If the relay has one, whoever runs it can tell you. Your guest does not need it.")
            .text(
                LISTEN,
                format!("port {DEFAULT_PORT}"),
                "A port, or ADDR:PORT. Port 0 picks a free one.",
            )
            .text(
                ADVERTISE,
                "this machine's address",
                "HOST[:PORT] for the invite, if your guest comes through a router or a tunnel.",
            )
            .secret(
                PASSWORD,
                "CRAPS_PASSWORD, or none",
                "If you set one, your guest and any watchers need it.",
            )
            .choice(
                UNFINISHED,
                &["resume it", "abandon it"],
                "If your last match is unfinished. A resumed match keeps its own rules.",
            ),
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

fn game(form: Form) -> Form {
    let hint = "Classic is one wager on each game of your own. Casino is the whole table: pass, odds, come, place, field and more.";
    form.choice(GAME, &["classic", "casino"], hint)
}

/// The form for a table at a server whose own rules are `defaults`.
pub(super) fn table_form(title: String, defaults: &Rules) -> Form {
    two_player_rules(Form::new(title), defaults)
        .text(CLOCK, defaults.clock, "The seconds that a turn may take, or 0 for no limit.")
        .text(GRACE, defaults.grace, "The seconds for which an absent player's seat is held.")
}

/// The game on a [`table_form`], and the rules that differ from `defaults`.
pub(super) fn read_table(form: &Form, defaults: &Rules) -> Result<(Game, RuleChoices), Wrong> {
    const LONGEST: u64 = limits::WAIT_SECONDS as u64;
    let game = match (form.chosen(GAME), rolls(form)?) {
        (CLASSIC, _) => Game::Classic,
        (_, None) => Game::CASINO,
        (_, rolls) => Game::Casino { rolls },
    };
    let mut flags = rules(form)?;
    let alternate = flags.alternate.unwrap_or(Alternate::Roll);
    flags.alternate = (!game.is_casino() && alternate != defaults.alternate).then_some(alternate);
    flags.clock = form.read(CLOCK, whole::<_, 0, LONGEST>)?;
    flags.grace = form.read(GRACE, whole::<_, 1, LONGEST>)?;
    Ok((game, flags.choices()))
}

fn rolls(form: &Form) -> Result<Option<u32>, Wrong> {
    form.read(ROLLS, whole::<_, 1, { limits::ROLLS as u64 }>)
}

fn for_two(form: Form) -> Form {
    two_player_rules(form, &Rules::default())
}

fn two_player_rules(form: Form, defaults: &Rules) -> Form {
    let passing = "After each roll, your two games run side by side. After each game, you take turns at whole games.";
    let rolls = match Game::CASINO {
        Game::Casino { rolls } => rolls,
        _ => None,
    };
    let form = game(form)
        .text(TO, defaults.to, "The first to win this many games takes the match.")
        .only_with(GAME, CLASSIC)
        .choice(ALTERNATE, &["after each roll", "after each game"], passing)
        .starting_at(usize::from(defaults.alternate == Alternate::Game))
        .only_with(GAME, CLASSIC)
        .text(
            ROLLS,
            rolls.unwrap_or_default(),
            "Both bet on this many rolls, and then the most chips win.",
        )
        .only_with(GAME, CASINO);
    chips_and_seed(form, defaults)
}

fn chips_and_seed(form: Form, defaults: &Rules) -> Form {
    let hint = "Blank means fair dice. A whole number gives practice dice: the same rolls every time, known in advance.";
    form.text(CHIPS, defaults.chips, "What each player starts with.")
        .only_with(GAME, CLASSIC)
        .text(
            CHIPS,
            defaults.clone().for_game(Game::CASINO).chips,
            "What each player starts with. The limit on a bet is a tenth of it.",
        )
        .only_with(GAME, CASINO)
        .text(SEED, "fair dice", hint)
}

/// A form that is filled in, as the arguments of the command that does the same.
pub(super) enum Filled {
    Play(Setup),
    Watch(WatchArgs),
}

impl Filled {
    pub(super) fn plan(self, env: &Environment) -> Result<(Plan, User), Failure> {
        match self {
            Self::Play(setup) => setup.plan(env),
            Self::Watch(args) => args.plan(env),
        }
    }
}

/// `name`, one of `recent` and `password` stand where the form leaves them blank.
pub(super) fn read(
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
    let rules = rules(form)?;
    let game = GameFlags {
        game: (form.chosen(GAME) == CASINO).then_some(GameName::Casino),
        rolls: rolls(form)?,
    };
    let name = form.read(NAME, str::parse)?.unwrap_or_else(|| name.clone());
    let mut playing = Playing { name: vec![name], ..Playing::default() };
    playing.name.extend(form.read(SECOND, str::parse)?);
    let password = form.read(PASSWORD, Password::parse)?.or(password).into();
    let matches = AutoMatches::default();
    Ok(Filled::Play(match way {
        Way::Computer | Way::Hotseat => Setup::Play(PlayArgs {
            game,
            hotseat: way == Way::Hotseat,
            opponent: None,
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
                listen: form.read(LISTEN, shared_flags::socket_address)?,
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
                at,
                table: None,
                name: playing.name.pop(),
                log: None,
            }));
        }
    }))
}

fn rules(form: &Form) -> Result<RuleFlags, Wrong> {
    Ok(RuleFlags {
        to: form.read(TO, whole::<_, 1, { limits::WINS as u64 }>)?,
        alternate: (form.chosen(ALTERNATE) == 1).then_some(Alternate::Game),
        chips: form.read(CHIPS, whole::<_, 1, { limits::STAKE }>)?,
        seed: form.read(SEED, shared_flags::seed)?,
        ..RuleFlags::default()
    })
}

/// Asks for the password that `failure` is about. Without an answer, fails with it.
pub(super) async fn password(screen: &mut Screen, failure: Failure) -> Result<Password, Exit> {
    let mut form = Form::new("Password").secret(
        PASSWORD,
        "",
        "This server has a password. Its host can tell you.",
    );
    form.error = failure.is(Code::WrongPassword).then(|| failure.to_string());
    form.fill(screen, |form| form.need(PASSWORD, Password::parse)).await?.ok_or(failure.into())
}
