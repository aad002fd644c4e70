//! A logged match on the same table as a live one, to be paused and stepped through.

pub(crate) mod asciicast;
pub(super) mod chart;

use std::path::PathBuf;

use craps_protocol::{Fact, GameKind, Invite, Match, Moment, Password, Seat};
use crossterm::event::KeyCode;
use ratatui::{
    layout::{Constraint, Layout, Rect},
    text::{Line, Span},
};
use tokio::time::Instant;

use super::{
    canvas::{Canvas, Page, fit, inset, theme},
    dialogs::queries::ask_server,
    display::Screen,
    felt::{
        casino,
        classic::{self, Throw},
        dice,
    },
    widgets::scrollback::Scrollback,
};
use crate::{
    coach::Hint,
    computer::{Bettor, Opponent},
    connection::record_source::{RecordSource, pause_before},
    failure::{Exit, Failure},
    future::sleep_until_some,
    text::{casino::spots, narration},
    timeline::Timeline,
};

const SPEEDS: (f64, f64) = (0.25, 256.0);

/// MATCH, and the server to ask for it.
pub(crate) struct Wanted {
    pub name: Option<PathBuf>,
    pub server: Option<Invite>,
}

pub(super) struct Replay {
    timeline: Timeline,
    /// What to say at the end of a record that stops before its match does.
    stops_early: String,
    /// The last event shown.
    at: usize,
    playing: bool,
    speed: f64,
    /// Whether the chart takes the place of a casino table's bets.
    large_chart: bool,
    /// Whose hint takes the place of the history.
    hint_for: Option<Seat>,
    /// False in a recording.
    takes_keys: bool,
}

pub(super) async fn run(
    screen: &mut Screen,
    wanted: &Wanted,
    password: &mut Option<Password>,
    speed: f64,
) -> Result<(), Exit> {
    let env = screen.env.clone();
    let load = async |password| -> Result<_, Failure> {
        let source =
            RecordSource::open(wanted.name.as_deref(), wanted.server.as_ref(), password, &env)
                .await?;
        Replay::load(source, speed).await
    };
    let loaded = match &wanted.server {
        Some(server) => ask_server(screen, server, password, load).await?,
        None => Some(load(None).await?),
    };
    let Some(replay) = loaded else { return Ok(()) };
    screen.farewell = replay.ending().into_iter().collect();
    show(screen, replay).await
}

pub(super) async fn show(screen: &mut Screen, mut replay: Replay) -> Result<(), Exit> {
    let mut shown = Instant::now();
    loop {
        screen.draw(&replay)?;
        let next_step = replay.timeline.next_step(replay.at);
        let next =
            replay.timeline.event(next_step).filter(|_| replay.playing && next_step > replay.at);
        let due = next.map(|event| shown + pause_before(event).div_f64(replay.speed));
        let before = (replay.at, replay.playing);
        tokio::select! {
            biased;
            input = screen.input() => match input? {
                input if input.is_back() => return Ok(()),
                input => input.key().into_iter().for_each(|key| replay.press(key)),
            },
            () = sleep_until_some(due) => replay.at = next_step,
        }
        // A change of speed or of the window's size does not hold up the next event.
        if before != (replay.at, replay.playing) {
            shown = Instant::now();
        }
    }
}

impl Replay {
    pub(super) fn new(timeline: Timeline, stops_early: String, speed: f64) -> Self {
        Self {
            timeline,
            stops_early,
            at: 0,
            playing: true,
            speed,
            large_chart: false,
            hint_for: None,
            takes_keys: true,
        }
    }

    async fn load(mut source: RecordSource, speed: f64) -> Result<Self, Failure> {
        let mut timeline = Timeline::default();
        while let Some(moment) = source.next().await? {
            timeline.push(moment);
        }
        Ok(Self::new(timeline, source.stops_early(), speed))
    }

    pub(super) fn press(&mut self, key: KeyCode) {
        let ended = self.at == self.timeline.last();
        match key {
            KeyCode::Char(' ') if ended => (self.at, self.playing) = (0, true),
            KeyCode::Char(' ') => self.playing = !self.playing,
            KeyCode::Right => (self.at, self.playing) = (self.timeline.next_step(self.at), false),
            KeyCode::Left => {
                (self.at, self.playing) = (self.timeline.previous_step(self.at), false)
            }
            KeyCode::Char('n') | KeyCode::PageDown => self.at = self.timeline.next_game(self.at),
            KeyCode::Char('p') | KeyCode::PageUp => self.at = self.timeline.previous_game(self.at),
            KeyCode::Char('c') => self.large_chart = !self.large_chart,
            KeyCode::Char('h') if self.has_hints() => {
                self.hint_for = self
                    .hint_for
                    .map_or(Some(Seat::ZERO), |seat| (seat == Seat::ZERO).then_some(Seat::ONE));
                self.playing = false;
            }
            KeyCode::Home | KeyCode::Char('s') => self.at = 0,
            KeyCode::End | KeyCode::Char('e') => self.at = self.timeline.last(),
            KeyCode::Char('+' | '=') | KeyCode::Up if self.speed < SPEEDS.1 => self.speed *= 2.0,
            KeyCode::Char('-') | KeyCode::Down if self.speed > SPEEDS.0 => self.speed /= 2.0,
            _ => {}
        }
    }

    /// Draws the table, and returns the rest of `area` with the rows of it that the chart gets.
    fn draw_classic(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        moments: &[Moment],
        state: &Match,
    ) -> (Rect, u16) {
        let throw = moments.iter().rev().find_map(Throw::of);
        let (throw, chance) = (throw.as_ref(), self.timeline.chances.get(self.at).copied());
        let felt = classic::Felt { state, you: None, throw, notes: [None, None], chance };
        let rest = felt.draw(canvas, area);
        // Where there is room for only one, the rolls matter more than the chart.
        let charted = !canvas.is_narrow() || rest.height >= 10;
        (rest, if charted { (rest.height / 2).min(11) } else { 0 })
    }

    fn draw_casino(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        moments: &[Moment],
        state: &Match,
    ) -> (Rect, u16) {
        let thrown = moments.iter().rfind(|moment| matches!(moment.event.fact, Fact::Thrown(_)));
        let felt = casino::Felt::new(state, thrown);
        // No bets are left at the end.
        if self.large_chart || state.result().is_some() {
            let rest = felt.draw_without_bets(canvas, area);
            return (rest, (rest.height * 2 / 3).min(16));
        }
        let rest = felt.draw(canvas, area).rest;
        let rest = casino::bonus::announce(&felt, canvas, rest, 1);
        (rest, if rest.height >= 9 { (rest.height / 2).min(11) } else { 0 })
    }

    /// A match that is unfinished may still be going on, against a person.
    fn has_hints(&self) -> bool {
        self.timeline.outcome().is_some_and(|state| {
            state.kind() == GameKind::Casino && !state.is_solo() && state.result().is_some()
        })
    }

    fn ending(&self) -> Option<String> {
        let state = self.timeline.outcome()?;
        Some(
            state
                .result()
                .map_or_else(|| self.stops_early.clone(), |end| narration::result(state, end)),
        )
    }
}

impl Page for Replay {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        // Each step takes at least a row of the history, so no earlier one can be seen.
        let moments = self.timeline.up_to(self.at, canvas.area.height.into());
        let Some(state) = moments.last().map(|moment| &moment.after) else { return };
        let ended = self.at == self.timeline.last();
        let space = if ended {
            "again"
        } else if self.playing {
            "pause"
        } else {
            "play"
        };
        let mut keys = vec![
            ("Space", space),
            ("←→", "step"),
            ("p/n", "game"),
            ("s/e", "start/end"),
            ("-/+", "speed"),
            ("q", "leave"),
        ];
        if state.kind() == GameKind::Casino {
            keys.insert(2, ("c", if self.large_chart { "bets" } else { "chart" }));
        }
        keys.splice(2..2, self.has_hints().then_some(("h", "hint")));
        keys.retain(|_| self.takes_keys);
        let area = canvas.frame(
            &format!("replay{}{}", if canvas.is_narrow() { " · " } else { " of " }, state.id()),
            dice::label(state.rules(), canvas.theme.verifies_dice).into(),
            &keys,
        );

        // Under a casino table, a box of fewer rows would leave too few for one roll.
        let ((rest, chart_rows), least_in_box) = match state.kind() {
            GameKind::Classic => (self.draw_classic(canvas, area, &moments, state), 0),
            GameKind::Casino => (self.draw_casino(canvas, area, &moments, state), 6),
        };
        let rows = [Constraint::Length(chart_rows), Constraint::Fill(1), Constraint::Length(1)];
        let [plot, history, foot] = Layout::vertical(rows).areas(rest);
        if chart_rows > 0 {
            chart::draw(canvas, plot, &self.timeline, self.at, state, None);
        }
        let mut scrollback = Scrollback::default();
        let seen = &moments[moments.len().saturating_sub(2 * usize::from(history.height))..];
        seen.iter().for_each(|moment| scrollback.add_event(moment, None));
        match self.hint_for {
            Some(seat) => {
                _ = canvas.paragraph(history, &hint(&moments, state, seat), theme::STRONG)
            }
            None if history.height < least_in_box => scrollback.draw_without_box(canvas, history),
            None => scrollback.draw(canvas, history, "Rolls"),
        }

        let status = match state.result() {
            // The result is the last line of the rolls, just above.
            Some(_) if ended => Span::raw("That was the end of the match."),
            None if ended => Span::styled(fit(&self.stops_early, inset(foot).width), theme::STRONG),
            _ => {
                let how = if self.playing { "Playing" } else { "Paused" };
                Span::raw(format!(
                    "{how} at {}x speed, step {} of {}",
                    self.speed,
                    self.timeline.steps(self.at),
                    self.timeline.steps(self.timeline.last())
                ))
            }
        };
        canvas.put(inset(foot), Line::from(status));
    }

    fn when_small(&self) -> &'static str {
        "q leaves."
    }
}

/// What the bold opponent would bet for `seat` after `moments`, which end in `state`.
fn hint(moments: &[Moment], state: &Match, seat: Seat) -> String {
    let mut bold = Bettor::new(Opponent::Bold);
    moments.iter().for_each(|moment| bold.follow(&moment.after, seat));
    match Hint::of(&bold, state, seat, state.standing(seat)) {
        Some(hint) => {
            format!("Hint for {}: {}. {}", state.name(seat), spots::list(&hint.bets), hint.reason)
        }
        None => "No more bets can be made. Step back for a hint.".to_owned(),
    }
}
