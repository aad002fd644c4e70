//! The host's waiting page, with ssh guests and a relay.

use insta::assert_snapshot;
use ratatui::{buffer::Buffer, layout::Rect};

use super::{
    FULL, draw, rows,
    scene::{self, NAMES, Scene},
    shown,
    sizes::draws_at_any_size,
    text,
};
use crate::{
    embedded::listening,
    environment::ssh_invite::SshInvite,
    screen::canvas::{LEAST, render},
    session::{Notice, Update},
};

const FINGERPRINT: &str = "SHA256:n1Qm0yV4cL8pX2kTt7aZr5HwE9uJd3GfB6sYoC+iM/A";

/// The news of a server at `address`, and what its host has to pass on.
fn listening_at(address: &str) -> (Update, [String; 3]) {
    let invite = scene::invite(address, None);
    let ssh = SshInvite {
        address: invite.address.clone(),
        user: Some("k7f3q2mdx4b6".to_owned()),
        fingerprint: FINGERPRINT.to_owned(),
        alias: address.contains("relay").then(|| "craps-9f3a61c07be2".to_owned()),
    };
    let texts = [format!("craps join {invite}"), ssh.command(), FINGERPRINT.to_owned()];
    (listening(([0; 4], 7711).into(), invite, Some(ssh)), texts)
}

fn waiting(address: &str) -> Scene {
    Scene::hosting(NAMES, scene::rules(), scene::usual_invite()).told(listening_at(address).0)
}

fn relay_news(is_open: bool) -> Update {
    Update::Notice(Notice::Relay { news: "News of the relay.".to_owned(), is_open })
}

#[test]
fn waiting_for_either_kind_of_guest() {
    let [near, far] = ["192.168.1.20", "relay.example.org:40017"].map(|at| waiting(at).table);
    draws_at_any_size(&near);
    let pages = [&near, &far].map(|table| [shown(table), text(&draw(table, LEAST, FULL))]);
    assert_snapshot!(pages.concat().join("\n\n"));
}

#[test]
fn both_commands_and_the_fingerprint_copy_as_one_line_each_from_the_smallest_size_up() {
    let address = "a-long-name.relay.example.org:40017";
    let table = waiting(address).told(relay_news(false)).table;
    for (width, height) in
        [40, 41, 60, 80, 133].into_iter().flat_map(|w| (15..26).map(move |h| (w, h)))
    {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        let (verbatim, rows) = (render(&table, &mut buffer, FULL).verbatim, rows(&buffer));
        for wanted in listening_at(address).1 {
            let start = verbatim.iter().find(|(_, text)| *text == wanted).map(|&(row, _)| row);
            let is_whole = match start {
                Some(row) => rows[row.into()..].concat().starts_with(&wanted),
                None => rows.iter().any(|row| row.trim_end() == wanted),
            };
            assert!(is_whole, "{wanted} at {width}x{height}:\n{}", text(&buffer));
        }
        assert!(text(&buffer).contains("The relay is lost."), "{}", text(&buffer));
    }
}

#[test]
fn a_move_during_a_match_shows_the_new_commands() {
    let (moved, [join, ssh, _]) = listening_at("relay.example.org:40018");
    let scene = waiting("relay.example.org:40017").begin().told(relay_news(false));
    let page = text(&draw(&scene.told(relay_news(true)).told(moved).table, (120, 40), FULL));
    assert!(page.contains(&join) && page.contains(&ssh) && !page.contains("is lost"), "{page}");
}
