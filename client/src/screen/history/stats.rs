//! The user's statistics, on a page for each game.

use craps_protocol::Seat;
use ratatui::{
    text::{Line, Span},
    widgets::Paragraph,
};

use crate::{
    data::{CasinoStats, Stats},
    failure::Exit,
    screen::{
        canvas::{ANY_KEY_BACK, Canvas, Page, inset, theme},
        display::Screen,
    },
    text::plural::count,
};

/// Short of a whole cell, so that each bar stands apart from the next.
const BAR: char = '▇';

pub(crate) async fn run(screen: &mut Screen) -> Result<(), Exit> {
    let stats = Stats::gather(&screen.env.data)?;
    if stats.has_classic_part() {
        screen.until_a_key(&stats).await?;
    }
    if stats.casino.matches > 0 {
        screen.until_a_key(&stats.casino).await?;
        screen.until_a_key(&CasinoDice(&stats.casino)).await?;
    }
    Ok(())
}

impl Page for CasinoStats {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let area = canvas.frame("Your casino record", Line::default(), &[("any key", "the dice")]);
        canvas.put(inset(area), Paragraph::new(self.lines(canvas.is_narrow()).join("\n")));
    }
}

struct CasinoDice<'a>(&'a CasinoStats);

impl Page for CasinoDice<'_> {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let area = canvas.frame("Your casino dice", Line::default(), &[ANY_KEY_BACK]);
        match canvas.is_narrow() {
            true => _ = canvas.paragraph(area, &self.0.dice_lines(None).join("\n"), theme::PLAIN),
            false => canvas.put(inset(area), with_bars(self.0.dice_lines(Some(BAR)))),
        }
    }
}

impl Page for Stats {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        // The report fills the smallest screen, so the list of matches is left to name the files.
        let damaged = match self.damaged.len() as u64 {
            0 => String::new(),
            files => format!("{} left out", count(files, "damaged record", "damaged records")),
        };
        let aside = Span::styled(damaged, theme::BAD.bold()).into();
        let next = if self.casino.matches > 0 { "the casino game" } else { "back" };
        let area = canvas.frame("Your record", aside, &[("any key", next)]);
        if canvas.is_narrow() {
            canvas.paragraph(area, &self.short_lines().join("\n"), theme::PLAIN);
            return;
        }
        canvas.put(inset(area), with_bars(self.lines(BAR)));
    }
}

fn with_bars(lines: Vec<String>) -> Paragraph<'static> {
    let lines = lines.into_iter().map(|line| {
        let style = |letter| if letter == BAR { theme::seat(Seat::ZERO) } else { theme::PLAIN };
        line.chars().map(|letter| Span::styled(letter.to_string(), style(letter))).collect()
    });
    Paragraph::new(lines.collect::<Vec<Line<'_>>>())
}
