//! A replay as an asciinema recording, in version 2 of its format.

use std::{io, time::Duration};

use ratatui::{
    backend::{Backend, CrosstermBackend},
    buffer::Buffer,
    layout::Rect,
};
use serde_json::json;

use super::Replay;
use crate::{
    connection::record_source::{RecordSource, pause_before},
    environment::Environment,
    failure::{Failure, Kind},
    screen::{canvas, canvas::theme::Theme},
};

const WINDOW: Rect = Rect::new(0, 0, 80, 24);
/// How long the result stays up before the recording ends.
const LAST_FRAME: Duration = Duration::from_secs(3);
const CLEAR_AND_HIDE_CURSOR: &str = "\x1b[2J\x1b[?25l";
const SHOW_CURSOR_BELOW: &str = "\x1b[24;1H\x1b[?25h\r\n";

pub(crate) async fn print(source: RecordSource, env: &Environment) -> Result<(), Failure> {
    let mut replay = Replay { takes_keys: false, ..Replay::load(source, 1.0).await? };
    // It is played on some other terminal than this one, whose locale says nothing of that.
    let theme = Theme { unicode: !env.flags.ascii, ..Theme::of(env) };
    let title = replay.timeline.outcome().map(|state| format!("Craps match {}", state.id()));
    let header = json!({"version": 2, "width": WINDOW.width, "height": WINDOW.height, "title": title, "env": {"TERM": "xterm-256color"}});
    env.print(header.to_string())?;
    let output =
        |at: Duration, text: &str| env.print(json!([at.as_secs_f64(), "o", text]).to_string());

    let (mut time, mut shown) = (Duration::ZERO, Buffer::empty(WINDOW));
    output(time, CLEAR_AND_HIDE_CURSOR)?;
    loop {
        let mut frame = Buffer::empty(WINDOW);
        canvas::render(&replay, &mut frame, theme);
        let changes =
            changes(&shown, &frame).map_err(|why| Failure::new(Kind::Io, why.to_string()))?;
        output(time, &String::from_utf8_lossy(&changes))?;
        let next = replay.timeline.next_step(replay.at);
        let Some(event) = replay.timeline.event(next).filter(|_| next > replay.at) else {
            return output(time + LAST_FRAME, SHOW_CURSOR_BELOW);
        };
        (time, replay.at, shown) = (time + pause_before(event), next, frame);
    }
}

fn changes(shown: &Buffer, frame: &Buffer) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    CrosstermBackend::new(&mut bytes).draw(shown.diff(frame).into_iter())?;
    Ok(bytes)
}
