//! Draws pages without a terminal. After a change to the looks, read the new snapshots as a
//! player would: `INSTA_UPDATE=always cargo test --workspace screen::`, then `git diff`.

mod alerts;
mod casino;
mod casino_replay;
mod forms;
mod hosting;
mod input_line;
mod keyboard;
mod keys;
mod lists;
mod lobby;
mod looks;
mod narrow;
mod phases;
mod redrawing;
mod replay;
mod results;
mod scene;
mod sizes;
mod strategies;
mod tournament;

use crossterm::event::KeyCode;
use ratatui::{buffer::Buffer, layout::Rect};
use unicode_width::UnicodeWidthStr;

use super::{
    canvas::{self, Page, theme::Theme},
    display::input::Input,
};

const FULL: Theme = Theme { colour: true, unicode: true, animated: true, verifies_dice: true };
const USUAL: (u16, u16) = (80, 24);

/// Each character is its key. Enter is `\n`, and other keys are written as their symbols.
fn inputs(keys: &str) -> impl Iterator<Item = Input> {
    keys.chars().map(|key| {
        Input::Key(match key {
            '\n' => KeyCode::Enter,
            '\t' => KeyCode::Tab,
            '⎋' => KeyCode::Esc,
            '⌫' => KeyCode::Backspace,
            '⌦' => KeyCode::Delete,
            '←' => KeyCode::Left,
            '→' => KeyCode::Right,
            '↑' => KeyCode::Up,
            '↓' => KeyCode::Down,
            '⇲' => KeyCode::End,
            '\x01'..='\x1a' => return Input::Control((key as u8 + 96).into()),
            key => KeyCode::Char(key),
        })
    })
}

fn draw(page: &impl Page, (width, height): (u16, u16), theme: Theme) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    canvas::render(page, &mut buffer, theme);
    buffer
}

/// The rows as a terminal shows them, where a wide letter covers the cell after it.
fn rows(buffer: &Buffer) -> Vec<String> {
    let rows = buffer.content.chunks(buffer.area.width.into()).map(|cells| {
        let (mut row, mut x) = (String::new(), 0);
        while let Some(cell) = cells.get(x) {
            row += cell.symbol();
            x += cell.symbol().width().max(1);
        }
        row.trim_end().to_owned()
    });
    rows.collect()
}

/// The screen as text, without the version, so that a release changes no snapshot.
fn text(buffer: &Buffer) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let redact = |row: String| match row.split_once(version) {
        // The version's length moves whatever is aligned with it, so the padding goes too.
        Some(_) => {
            row.replace(version, "[version]").split_whitespace().collect::<Vec<_>>().join(" ")
        }
        None => row,
    };
    rows(buffer).into_iter().map(redact).collect::<Vec<_>>().join("\n")
}

fn shown(page: &impl Page) -> String {
    text(&draw(page, USUAL, FULL))
}
