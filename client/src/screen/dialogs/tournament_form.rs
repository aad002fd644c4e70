//! The form for a new tournament.

use craps_protocol::{
    Game, Name, Rules, Title, limits,
    tournament::{Command, USUAL_PAUSE, USUAL_ROUNDS, usual_rules},
};

use super::rule_entries::{self, CLOCK, GRACE};
use crate::{
    plan::shared_flags::whole,
    screen::widgets::form::{Form, Wrong},
};

const NAME: &str = "Name";
const ROUNDS: &str = "Rounds";
const PAUSE: &str = "Pause";

fn usual_name(organiser: &Name) -> String {
    format!("{organiser}'s tournament")
}

fn first_rules(suggested: Option<Game>) -> Rules {
    let usual = usual_rules();
    usual.for_game(suggested.unwrap_or(usual.game))
}

pub(crate) fn form(organiser: &Name, suggested: Option<Game>) -> Form {
    let rules = first_rules(suggested);
    let about = "Everyone in the lobby sees it, and can enter. Press Enter to open it, or change anything first.";
    let rounds = "Everyone plays in each round, and then the best two play the final.";
    let form = Form::new("Organise a tournament")
        .text(NAME, usual_name(organiser), about)
        .text(ROUNDS, USUAL_ROUNDS, rounds)
        .text(PAUSE, USUAL_PAUSE, "The seconds between two rounds.");
    rule_entries::with_fair_dice(form, &rules.for_game(Game::Classic), rules.game)
        .text(CLOCK, rules.clock, "The seconds that a turn may take.")
        .text(GRACE, rules.grace, "The seconds that a player has to take their seat, or come back.")
}

pub(crate) fn read(
    form: &Form,
    organiser: &Name,
    suggested: Option<Game>,
) -> Result<Command, Wrong> {
    let usual = first_rules(suggested);
    let name = match form.read(NAME, str::parse::<Title>)? {
        Some(name) => name,
        None => usual_name(organiser).parse().or_else(|_| form.need(NAME, str::parse))?,
    };
    let rounds = form.read(ROUNDS, whole::<_, 1, { limits::TOURNAMENT_ROUNDS as u64 }>)?;
    let pause = form.read(PAUSE, whole::<_, 0, { limits::TOURNAMENT_PAUSE as u64 }>)?;
    form.read(CLOCK, whole::<u32, 1, { limits::WAIT_SECONDS as u64 }>)?;
    let classic = usual.for_game(Game::Classic);
    let (game, choices) = rule_entries::read_table(form, &classic, usual.game)?;
    Ok(Command::New {
        name,
        rounds: rounds.unwrap_or(USUAL_ROUNDS),
        pause: pause.unwrap_or(USUAL_PAUSE),
        rules: choices.over(&classic.for_game(game)),
    })
}
