//! The lobby on the full screen, beside people who type.

use crate::support::World;

#[test]
fn a_mute_clears_what_was_said() {
    let world = World::new();
    let server = world.server(&[]);
    let mut ana = world.terminal("Ana", &["lobby", &server.invite]);
    ana.sees("you are Ana");
    let _speakers = [("Pest", "say boo"), ("Bo", "say hello")].map(|(name, line)| {
        let mut speaker = world.craps(name, &["lobby", &server.invite, "--json"]);
        speaker.type_line(line);
        speaker.event("chat");
        speaker
    });
    ana.sees("Pest: boo");
    ana.sees("Bo: hello").press("/mute pest\r");
    let page = ana.sees("until you unmute").text();
    assert!(page.contains("Bo: hello") && !page.contains("boo"), "{page}");
}
