//! What the menu's forms make of what is entered in them.

use crossterm::event::KeyCode;

use super::shown;
use crate::{
    computer::Opponent,
    plan::Setup,
    screen::{
        display::input::Input,
        menu::setup_forms::{self, Filled, Way},
    },
};

/// The form for `way`, as a function that makes one entry and then reads the whole form.
fn filler(way: Way) -> impl FnMut(&str, Input) -> Option<Setup> {
    let name = "Ana".parse().unwrap();
    let mut form = setup_forms::form(way, &name, &[], &Default::default());
    move |label, input| {
        let reached = (0..30).any(|_| {
            form.edit(&Input::Key(KeyCode::Down));
            shown(&form).contains(&format!("▶ {label}  "))
        });
        assert!(reached, "no {label} in\n{}", shown(&form));
        form.edit(&input);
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
