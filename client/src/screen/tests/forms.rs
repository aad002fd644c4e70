//! What the forms make of what is entered in them.

use craps_protocol::{
    Game, Rules,
    casino::{Bets, House, Odds},
    tournament::Command,
};
use crossterm::event::KeyCode;

use super::shown;
use crate::{
    computer::Opponent,
    plan::Setup,
    screen::{
        dialogs::{rule_entries, tournament_form},
        display::input::Input,
        menu::setup_forms::{self, Filled, Way},
        widgets::form::{Form, Wrong},
    },
};

fn enter(form: &mut Form, label: &str, input: &Input) {
    let reached = (0..30).any(|_| {
        form.edit(&Input::Key(KeyCode::Down));
        shown(form).contains(&format!("▶ {label}  "))
    });
    assert!(reached, "no {label} in\n{}", shown(form));
    form.edit(input);
}

/// The form for `way`, as a function that makes one entry and then reads the whole form.
fn filler(way: Way) -> impl FnMut(&str, Input) -> Option<Setup> {
    let name = "Ana".parse().unwrap();
    let mut form = setup_forms::form(way, &name, &[], &Default::default());
    move |label, input| {
        enter(&mut form, label, &input);
        match setup_forms::read(way, &form, &name, &[], None) {
            Ok(Filled::Play(setup)) => Some(setup),
            _ => None,
        }
    }
}

#[test]
fn the_host_form_offers_ssh_and_a_relay() {
    let mut fill = filler(Way::Host);
    fill("Guest needs", Input::Key(KeyCode::Right));
    fill("Relay", Input::Paste(" Relay.example.org ".into()));
    let Some(Setup::Host(args)) = fill("Relay secret", Input::Paste("x".into())) else {
        panic!("the form is refused");
    };
    let relay = args.hosting.relay().unwrap();
    assert!(args.ssh && relay.secret.is_some());
    assert_eq!(relay.address.to_string(), "relay.example.org:7835");
    assert!(fill("Advertise", Input::Paste("203.0.113.7".into())).is_none());
}

#[test]
fn the_choice_of_opponent_counts_only_in_the_casino_game() {
    let mut fill = filler(Way::Computer);
    let mut opponent_after_changing = |label| match fill(label, Input::Key(KeyCode::Right)) {
        Some(Setup::Play(args)) => args.opponent.map(|name| name.parse::<Opponent>().unwrap()),
        _ => panic!("the form is refused"),
    };
    assert_eq!(opponent_after_changing("Game"), Some(Opponent::Steady));
    assert_eq!(opponent_after_changing("Opponent").unwrap_or_default(), Opponent::Bold);
    assert_eq!(opponent_after_changing("Opponent"), Some(Opponent::Steady));
    assert!(opponent_after_changing("Game").is_none());
}

/// Makes every entry of the house rules on a form of the casino game. Returns what they say.
fn enter_house_rules(form: &mut Form) -> House {
    for label in ["House rules", "  Bets", "  Field on 12", "  Come-out"] {
        enter(form, label, &Input::Key(KeyCode::Right));
    }
    for (label, text) in [("Chips", "2000"), ("  Minimum", "60"), ("  Odds", " 10X")] {
        enter(form, label, &Input::Paste(text.into()));
    }
    House { bets: Bets::All, max: 200, min: 60, odds: Odds::Times(10), field_12: 3, working: true }
}

#[test]
fn the_lobbys_form_for_a_table_reads_house_rules_only_while_they_are_shown() {
    let defaults = Rules::default();
    let mut form = rule_entries::table_form("Table".into(), &defaults, Game::CASINO);
    let read = |form: &Form| match rule_entries::read_table(form, &defaults, Game::CASINO) {
        Ok((game, _)) => Ok(game),
        Err(Wrong(label, _)) => Err(label.trim()),
    };
    let house = enter_house_rules(&mut form);
    assert_eq!(read(&form).map(Game::house), Ok(Some(house)));
    for (label, input, wanted) in [
        ("  Maximum", Input::Paste("59".into()), Err("Minimum")),
        ("Game", Input::Key(KeyCode::Right), Ok(Game::Classic)),
        ("Game", Input::Key(KeyCode::Right), Err("Minimum")),
        ("House rules", Input::Key(KeyCode::Right), Ok(Game::CASINO)),
    ] {
        enter(&mut form, label, &input);
        assert_eq!(read(&form), wanted);
    }
}

#[test]
fn the_form_for_a_tournament_reads_house_rules() {
    let name = "Ana".parse().unwrap();
    let mut form = tournament_form::form(&name, None);
    let house = enter_house_rules(&mut form);
    let Ok(Command::New { rules, .. }) = tournament_form::read(&form, &name, None) else {
        panic!("the form is refused");
    };
    assert_eq!((rules.game, rules.chips), (Game::casino(Some(15), house, 2000), 2000));
}
