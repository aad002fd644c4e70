//! Words in letters that can be read from across a room.

use font8x8::{BASIC_FONTS, LATIN_FONTS, UnicodeFonts};
use ratatui::{layout::Rect, style::Style, text::Line, widgets::Paragraph};

use crate::screen::canvas::{Canvas, fit, row};

pub(crate) const ROWS: u16 = 4;

/// Draws `text` in the middle of `area`: large if the font has its letters and they fit.
pub(crate) fn draw(canvas: &mut Canvas<'_>, area: Rect, text: &str, style: Style) {
    let scales = (1..=area.height / ROWS).rev().filter(|_| canvas.theme.unicode);
    let mut sizes = scales.filter_map(|scale| large(text, scale.into()));
    match sizes.find(|rows| rows.iter().all(|row| row.width() <= area.width.into())) {
        Some(rows) => {
            let top = (area.height - rows.len() as u16).div_ceil(2);
            let area = Rect { y: area.y + top, height: area.height - top, ..area };
            canvas.put(area, Paragraph::new(rows).style(style).centered());
        }
        None => {
            let line = Line::styled(fit(text, area.width), style).centered();
            canvas.put(row(area, area.height / 2), line);
        }
    }
}

/// A cell holds two of the font's dots, one over the other. Each dot is repeated `scale` times.
fn large(text: &str, scale: usize) -> Option<Vec<Line<'static>>> {
    let glyph = |letter| BASIC_FONTS.get(letter).or_else(|| LATIN_FONTS.get(letter));
    let glyphs: Vec<[u8; 8]> = text.to_uppercase().chars().map(glyph).collect::<Option<_>>()?;
    let cells = |glyph: [u8; 8], y: usize| {
        let dots = glyph.iter().fold(0, |all, row| all | row);
        let width = if dots == 0 { 3 } else { 9 - dots.leading_zeros() as usize };
        let dot = move |x: usize, y: usize| u16::from(glyph[y / scale]) >> (x / scale) & 1;
        (0..width * scale)
            .map(move |x| [' ', '▀', '▄', '█'][usize::from(dot(x, 2 * y) + 2 * dot(x, 2 * y + 1))])
    };
    let line = |y| Line::raw(String::from_iter(glyphs.iter().flat_map(|&glyph| cells(glyph, y))));
    Some((0..usize::from(ROWS) * scale).map(line).collect())
}
