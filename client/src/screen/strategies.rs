//! The page on which you pick strategies, and see the histograms of their results grow.

use std::{num::NonZero, sync::Arc, thread, time::Duration};

use crossterm::event::KeyCode;
use ratatui::{
    layout::{Constraint, Layout, Rect},
    text::{Line, Span},
    widgets::{Paragraph, Sparkline, SparklineBar},
};

use super::{
    canvas::{Canvas, Page, below, beyond, inset, row, theme, wrapped},
    display::{Screen, input::Input},
};
use crate::{
    failure::{Exit, Failure},
    simulate::{Histograms, Simulation, Summary, Trial},
    strategy::{BUILT_IN, Strategy, about},
};

/// As many histograms as the smallest page has room for.
const MOST_PICKED: usize = 3;
const FIRST_PICKED: [&str; 2] = ["molly", "iron-cross"];
const REDRAW: Duration = Duration::from_millis(100);
const LIST_WIDTH: u16 = 22;
/// The height of the tallest bar, in the units of a [`Sparkline`].
const FULL_BAR: u64 = 1000;

pub(super) struct Strategies {
    /// Its strategies are those that are picked, the oldest first.
    trial: Trial,
    /// Nothing while none is picked. Dropping it stops its threads.
    simulation: Option<Simulation>,
    chosen: usize,
}

pub(super) async fn run(screen: &mut Screen) -> Result<(), Exit> {
    let picked = FIRST_PICKED.into_iter().filter_map(Strategy::built_in).map(Arc::new);
    let mut page = Strategies::new(Trial::new(picked.collect()))?;
    loop {
        let is_growing = page.is_growing();
        screen.draw(&page)?;
        tokio::select! {
            input = screen.input() => match input? {
                input if input.is_back() => return Ok(()),
                input => page.press(&input)?,
            },
            () = tokio::time::sleep(REDRAW), if is_growing => {}
        }
    }
}

impl Strategies {
    pub(super) fn new(trial: Trial) -> Result<Self, Failure> {
        let mut page = Self { trial, simulation: None, chosen: 0 };
        page.start().map(|()| page)
    }

    pub(super) fn is_growing(&self) -> bool {
        self.simulation.as_ref().is_some_and(|simulation| !simulation.is_finished())
    }

    pub(super) fn press(&mut self, input: &Input) -> Result<(), Failure> {
        let count = BUILT_IN.len();
        match input.key() {
            Some(KeyCode::Down | KeyCode::Tab | KeyCode::Char('j')) => {
                self.chosen = (self.chosen + 1) % count;
            }
            Some(KeyCode::Up | KeyCode::BackTab | KeyCode::Char('k')) => {
                self.chosen = (self.chosen + count - 1) % count;
            }
            Some(KeyCode::Enter | KeyCode::Char(' ')) => {
                self.toggle(BUILT_IN[self.chosen].0);
                self.start()?;
            }
            _ => {}
        }
        Ok(())
    }

    /// One too many takes the place of the oldest.
    fn toggle(&mut self, name: &str) {
        if self.is_picked(name) {
            return self.trial.strategies.retain(|strategy| strategy.name != name);
        }
        let picked = &mut self.trial.strategies;
        picked.extend(Strategy::built_in(name).map(Arc::new));
        picked.drain(..picked.len().saturating_sub(MOST_PICKED));
    }

    fn is_picked(&self, name: &str) -> bool {
        self.trial.strategies.iter().any(|strategy| strategy.name == name)
    }

    fn start(&mut self) -> Result<(), Failure> {
        self.simulation = None;
        if !self.trial.strategies.is_empty() {
            // One core is left for the keys.
            let threads = thread::available_parallelism().map_or(1, NonZero::get).max(2) - 1;
            self.simulation = Some(Simulation::start(self.trial.clone(), Some(threads))?);
        }
        Ok(())
    }

    fn entry(&self, index: usize) -> Line<'static> {
        let name = BUILT_IN[index].0;
        let (mark, style) =
            if index == self.chosen { ("▶", theme::CHOSEN) } else { (" ", theme::PLAIN) };
        let tick = if self.is_picked(name) { 'x' } else { ' ' };
        Span::styled(format!("{mark} [{tick}] {name:14}"), style).into()
    }

    fn draw_list(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let (text, width) = (BUILT_IN[self.chosen].1, area.width - 2);
        let mut lines: Vec<_> = (0..BUILT_IN.len()).map(|index| self.entry(index)).collect();
        lines.push(Line::default());
        lines.extend(wrapped(about(text), width, theme::PLAIN));
        lines.extend(text.lines().skip(1).flat_map(|line| wrapped(line, width, theme::OWN)));
        canvas.put(area, Paragraph::new(lines));
    }

    fn draw_results(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let Some(simulation) = &self.simulation else {
            canvas.paragraph(area, "Pick up to three strategies with Space.", theme::QUIET);
            return;
        };
        let Some(snapshot) = simulation.snapshot(usize::from(area.width / 2)) else { return };
        let (histograms, count) = (&snapshot.histograms, snapshot.summaries.len() as u16);
        let height = (area.height - 1) / count;
        for (n, (summary, shares)) in (0..).zip(snapshot.summaries.iter().zip(&histograms.shares)) {
            let plot = Rect { height, ..below(area, n * height) };
            canvas.put(row(plot, 0), heading(summary, plot.width));
            // The logarithm lets the shapes be seen early.
            let grown = (summary.sessions as f64).ln_1p() / (self.trial.sessions as f64).ln_1p();
            let scale = grown * FULL_BAR as f64 / histograms.peak();
            let bars = (0..plot.width).map(|x| {
                let bin = bin_at(x, plot.width, histograms);
                let style = if histograms.start_of(bin) < 0 { theme::BAD } else { theme::GOOD };
                SparklineBar::from((shares[bin] * scale) as u64).style(style)
            });
            canvas.put(below(plot, 1), Sparkline::default().data(bars).max(FULL_BAR));
        }
        canvas.put(row(area, count * height), axis(histograms, area.width));
    }
}

impl Page for Strategies {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let Trial { rolls, chips, .. } = self.trial;
        let sessions = self.simulation.as_ref().map_or(0, Simulation::sessions);
        let area = canvas.frame(
            &format!("Strategies · chips won in {rolls} rolls, from {chips}"),
            Line::raw(format!("{sessions} sessions")),
            &[("Space", "pick or drop"), ("↑↓", "choose"), ("q", "back")],
        );
        let [area, moral] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(inset(area));
        let mut words = Line::styled("No strategy beats the house edge.", theme::STRONG);
        if canvas.is_narrow() {
            let mut entry = self.entry(self.chosen);
            let place = format!(" {} of {}", self.chosen + 1, BUILT_IN.len());
            entry.push_span(Span::styled(place, theme::QUIET));
            canvas.put(row(area, 0), entry);
            self.draw_results(canvas, below(area, 1));
        } else {
            words.push_span(" It only shapes how you win and lose.");
            self.draw_list(canvas, Rect { width: LIST_WIDTH, ..area });
            self.draw_results(canvas, beyond(area, LIST_WIDTH));
        }
        canvas.put(moral, words.centered());
    }
}

fn heading(summary: &Summary, width: u16) -> Line<'static> {
    let Summary { strategy, mean, ahead, bust, .. } = summary;
    let mut figures = format!("  mean {mean:+.1}, {:.0}% ahead", ahead * 100.0);
    let more = format!(", {:.0}% bust", bust * 100.0);
    if strategy.len() + figures.len() + more.len() <= width.into() {
        figures += &more;
    }
    vec![Span::styled(strategy.clone(), theme::STRONG), Span::raw(figures)].into()
}

/// The bins are stretched to fill the `width`.
fn bin_at(x: u16, width: u16, histograms: &Histograms) -> usize {
    usize::from(x) * histograms.bins() / usize::from(width)
}

/// The chips at either end of the scale, and a 0 under the first bar that is no loss.
fn axis(histograms: &Histograms, width: u16) -> Line<'static> {
    let [low, high] = [0, histograms.bins()].map(|bin| format!("{:+}", histograms.start_of(bin)));
    let is_even = |&x: &u16| histograms.start_of(bin_at(x, width, histograms)) == 0;
    let zero = (0..width).find(is_even).map(usize::from);
    let between = low.len()..usize::from(width).saturating_sub(high.len());
    let rule: String = between.map(|x| if Some(x) == zero { '0' } else { '─' }).collect();
    Line::styled(low + &rule + &high, theme::QUIET)
}
