//! The forms that set up each way to play.

use craps_protocol::{
    Alternate, Code, DEFAULT_PORT, DiceKind, Invalid, Invite, Name, Password, Place, RuleChoices,
    Rules, limits,
};
use craps_server::{
    Config,
    internal::{self as parse, whole},
};

use super::{
    form::{Form, Wrong},
    terminal::{Screen, Stop},
};
use crate::{
    failure::Failure,
    home::Home,
    sitting::{Plan, Visitor},
};

const NAME: &str = "Your name";
const SECOND: &str = "Second player";
const TO: &str = "First to";
const ALTERNATE: &str = "The dice pass";
const CHIPS: &str = "Chips";
const GAMES: &str = "Games";
const SEED: &str = "Seed";
pub(super) const SERVER: &str = "Invite";
const TABLE: &str = "Table";
const LISTEN: &str = "Listen on";
const ADVERTISE: &str = "Advertise";
const PASSWORD: &str = "Password";
const UNFINISHED: &str = "Last match";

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

pub(super) fn form(way: Way, name: &Name) -> Form {
    let named =
        |form: Form| form.text(NAME, name, "Press Enter to start, or change anything first.");
    let invited = |title| {
        let hint = "Paste the invite, or the whole command that the host sent. A plain HOST:PORT works too.";
        named(Form::new(title).text(SERVER, "craps://...", hint))
    };
    match way {
        Way::Computer => for_two(named(Form::new("Play the computer"))),
        Way::Hotseat => for_two(named(Form::new("Two at this keyboard")).text(
            SECOND,
            Name::player(2),
            "Who you play against.",
        )),
        Way::Solo => chips_and_seed(named(Form::new("Solo")).text(
            GAMES,
            "until you stop",
            "How many games to play. Blank asks after each one.",
        )),
        Way::Host => for_two(named(Form::new("Host a table")))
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
            .secret(PASSWORD, "none", "If you set one, your guest and any watchers need it.")
            .choice(
                UNFINISHED,
                &["resume it if unfinished", "abandon it"],
                "A resumed match keeps its own rules.",
            ),
        Way::Join => invited("Join a table").choice(
            TABLE,
            &["the invite's, or any free seat", "open a new one", "open a private one"],
            "A seat that is still held for you comes first.",
        ),
        Way::Watch => invited("Watch a table"),
        Way::Lobby => invited("A server's tables"),
    }
}

fn for_two(form: Form) -> Form {
    let form =
        form.text(TO, Rules::default().to, "The first to win this many games takes the match.");
    let hint = "After each roll, your two games run side by side. After each game, you take turns at whole games.";
    chips_and_seed(form.choice(ALTERNATE, &["after each roll", "after each game"], hint))
}

fn chips_and_seed(form: Form) -> Form {
    let hint = "Blank means fair dice, which nobody can foresee. A whole number gives practice dice: the same rolls every time.";
    form.text(CHIPS, Rules::default().chips, "What each player starts with.").text(
        SEED,
        "fair dice",
        hint,
    )
}

pub(super) fn read(
    way: Way,
    form: &Form,
    name: &Name,
    home: &Home,
) -> Result<(Plan, Visitor), Wrong> {
    let rules = rules(form)?;
    let plan = match way {
        Way::Computer => Plan::Computer { rules, paced: true },
        Way::Hotseat => Plan::Hotseat {
            rules,
            second: form.read(SECOND, str::parse)?.unwrap_or(Name::player(2)),
        },
        Way::Solo => Plan::Solo(rules),
        Way::Host => {
            let mut config = Box::new(Config::new(home.host()));
            config.rules = rules;
            config.listen = form.read(LISTEN, parse::socket_address)?;
            config.advertise = form.read(ADVERTISE, parse::advertised)?;
            config.password = form.read(PASSWORD, parse::password)?;
            Plan::Host { config, new: form.chosen(UNFINISHED) == 1 }
        }
        Way::Join => {
            let server = form.need(SERVER, pasted_invite)?;
            let place = match form.chosen(TABLE) {
                0 => server.table.map_or(Place::Any, Place::Table),
                chosen => Place::New { rules: RuleChoices::default(), private: chosen == 2 },
            };
            Plan::Join { server, place }
        }
        Way::Watch | Way::Lobby => Plan::Watch(form.need(SERVER, pasted_invite)?),
    };
    let name = form.read(NAME, str::parse)?.unwrap_or_else(|| name.clone());
    Ok((
        plan,
        Visitor { home: home.clone(), name, password: password_from_env(), auto: None, log: None },
    ))
}

fn rules(form: &Form) -> Result<Rules, Wrong> {
    let mut rules = Rules::default();
    rules.to = form.read(TO, whole::<_, 1, { limits::WINS as u64 }>)?.unwrap_or(rules.to);
    rules.alternate = if form.chosen(ALTERNATE) == 0 { Alternate::Roll } else { Alternate::Game };
    rules.games = form.read(GAMES, whole::<_, 1, { u64::MAX }>)?;
    rules.chips = form.read(CHIPS, whole::<_, 1, { limits::STAKE }>)?.unwrap_or(rules.chips);
    rules.dice = form.read(SEED, parse::seed)?.map_or(DiceKind::Fair, DiceKind::Seed);
    Ok(rules)
}

/// A mailer may have broken a long invite across lines.
pub(super) fn pasted_invite(text: &str) -> Result<Invite, Invalid> {
    match text.find("craps://") {
        Some(start) => text[start..].replace(' ', "").parse(),
        None => text.parse(),
    }
}

pub(super) fn password_from_env() -> Option<Password> {
    parse::password(&std::env::var("CRAPS_PASSWORD").ok()?)
        .ok()
        .filter(|password| !password.0.is_empty())
}

/// Asks for the password if that is what `failure` is about. Otherwise, or without an answer, fails with it.
pub(super) async fn password(screen: &mut Screen, failure: Failure) -> Result<Password, Stop> {
    if !failure.is(Code::PasswordNeeded) && !failure.is(Code::WrongPassword) {
        return Err(failure.into());
    }
    let mut form = Form::new("Password").secret(
        PASSWORD,
        "",
        "This server has a password. Its host can tell you.",
    );
    form.error = failure.is(Code::WrongPassword).then(|| failure.to_string());
    form.fill(screen, |form| form.need(PASSWORD, parse::password)).await?.ok_or(failure.into())
}
