//! What is written to a terminal from one frame to the next.

use std::time::Duration;

use ratatui::layout::Rect;

use super::{
    FULL, casino,
    scene::{LONG_NAMES, Scene, rules, usual_invite},
};
use crate::screen::{canvas::theme::Theme, display::shown::Shown, table::Table};

struct Terminal {
    shown: Shown,
    emulator: vt100::Parser,
    area: Rect,
    theme: Theme,
}

impl Terminal {
    fn showing(table: &Table, (width, height): (u16, u16), theme: Theme) -> Self {
        let emulator = vt100::Parser::new(height.try_into().unwrap(), width.try_into().unwrap(), 0);
        let area = Rect::new(0, 0, width, height);
        let mut terminal = Self { shown: Shown::default(), emulator, area, theme };
        terminal.draw(table);
        terminal
    }

    /// Returns how many bytes that took.
    fn draw(&mut self, table: &Table) -> usize {
        let mut bytes = Vec::new();
        self.shown.draw(&mut bytes, table, self.area, self.theme).unwrap();
        self.emulator.process(&bytes);
        bytes.len()
    }

    fn looks(&self) -> String {
        self.emulator.screen().state_formatted()
    }
}

#[test]
fn a_page_that_looks_as_it_did_writes_nothing() {
    let scene = Scene::usual();
    let mut terminal = Terminal::showing(&scene.table, (80, 24), FULL);
    assert_eq!(terminal.draw(&scene.table), 0);
    let scene = scene.typed("t a");
    assert_ne!(terminal.draw(&scene.table), 0);
    let before = terminal.looks();
    terminal.draw(&scene.typed(" ").table);
    assert_ne!(terminal.looks(), before, "a space moves only the cursor");
}

#[test]
fn turning_only_the_dice_shows_what_drawing_the_page_would() {
    let classic = || {
        Scene::hosting(LONG_NAMES, rules(), usual_invite()).begin().turns(4).typed("t Go").tumble()
    };
    let bare = Theme { colour: false, unicode: false, ..FULL };
    for scene in [classic as fn() -> Scene, casino::tumbling] {
        for (size, theme) in [((80, 24), FULL), ((80, 22), bare), ((140, 40), FULL)] {
            let mut table = scene().table;
            let mut terminal = Terminal::showing(&table, size, theme);
            for _ in 0..5 {
                table.now += Duration::from_millis(100);
                let (faces, mut bytes) = (table.animate().unwrap(), Vec::new());
                assert!(terminal.shown.turn_dice(&mut bytes, faces, terminal.area, theme).unwrap());
                terminal.emulator.process(&bytes);
                assert_eq!(terminal.looks(), Terminal::showing(&table, size, theme).looks());
            }
            assert_eq!(terminal.draw(&table), 0);
        }
    }
}

#[test]
fn dice_are_not_turned_after_a_resize_or_where_they_have_no_pips() {
    let mut table = Scene::usual().wager().tumble().table;
    let faces = table.animate().unwrap();
    for (drawn, now) in [((80, 24), Rect::new(0, 0, 90, 24)), ((40, 15), Rect::new(0, 0, 40, 15))] {
        let (mut terminal, mut bytes) = (Terminal::showing(&table, drawn, FULL), Vec::new());
        assert!(!terminal.shown.turn_dice(&mut bytes, faces, now, FULL).unwrap());
        assert_eq!(bytes, b"");
    }
}
