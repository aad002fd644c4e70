//! What pages draw on, and the pieces that all of them have.

pub(super) mod key_row;
pub(super) mod theme;

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Position, Rect},
    style::Style,
    text::{Line, Span},
    widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget},
};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use key_row::key_row;
use theme::Theme;

/// The fewest columns and rows that a page is drawn on.
pub(super) const LEAST: (u16, u16) = (40, 15);
/// With fewer columns or rows than these, pages take their narrow layout.
pub(super) const WIDE: (u16, u16) = (80, 22);
/// Wider than this, the two players would sit too far apart to see at one glance.
const WIDEST: u16 = 132;

/// A key, and what it does right now.
pub(super) type Key = (&'static str, &'static str);

pub(super) const ANY_KEY_BACK: Key = ("any key", "back");

pub(super) trait Page {
    /// Draws on at least [`LEAST`]. See [`Canvas::is_narrow`].
    fn draw(&self, canvas: &mut Canvas<'_>);

    /// What to say when there is too little room to draw.
    fn when_small(&self) -> &'static str {
        "Ctrl-C quits."
    }
}

/// A page, with any banner over its top row.
pub(super) struct WithBanner<'a, P> {
    pub page: &'a P,
    pub banner: Option<String>,
}

impl<P: Page> Page for WithBanner<'_, P> {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        self.page.draw(canvas);
        if let Some(banner) = &self.banner {
            let top = row(canvas.area, 0);
            canvas.put(top, Clear);
            let text = fit(&format!(" {banner}"), top.width);
            canvas.put(top, Line::styled(text, theme::GOOD.patch(theme::CHOSEN)));
        }
    }

    fn when_small(&self) -> &'static str {
        self.page.when_small()
    }
}

pub(super) struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    /// The page's part of the terminal.
    pub area: Rect,
    pub theme: Theme,
    pub drawn: Drawn,
}

/// What drawing leaves for the terminal to do.
#[derive(Default)]
pub(super) struct Drawn {
    pub fits: bool,
    /// Whether the page takes clicks. While it does, the mouse cannot select text.
    pub wants_mouse: bool,
    pub cursor: Option<Position>,
    /// Rows, each with a text that starts on it and is too long for it.
    pub verbatim: Vec<(u16, String)>,
    /// Where dice with pips were drawn, and whether they are large.
    pub dice: Option<(Rect, bool)>,
}

pub(super) fn render(page: &impl Page, buffer: &mut Buffer, theme: Theme) -> Drawn {
    let whole = buffer.area;
    let fits = whole.width >= LEAST.0 && whole.height >= LEAST.1;
    let area = whole.centered_horizontally(Constraint::Max(WIDEST));
    let mut canvas = Canvas { buffer, area, theme, drawn: Drawn { fits, ..Drawn::default() } };
    if fits {
        page.draw(&mut canvas);
    } else {
        let (width, height) = LEAST;
        let words = format!(
            "Too small: make the window {width}x{height} or larger, or use --plain. {}",
            page.when_small()
        );
        canvas.put(whole, Paragraph::new(wrapped(&words, whole.width, theme::PLAIN)));
    }
    theme.reduce(canvas.buffer);
    canvas.drawn
}

impl Canvas<'_> {
    pub(super) fn put(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area, self.buffer);
    }

    /// Draws `lines` from the top of `area`, without the reflowing that a `Paragraph` pays for.
    pub(super) fn lines(&mut self, area: Rect, lines: &[Line<'_>]) {
        for (row, line) in area.intersection(self.buffer.area).rows().zip(lines) {
            self.buffer.set_line(row.x, row.y, line, row.width);
        }
    }

    /// Whether there is too little room, across or down, for the wide layout.
    pub(super) fn is_narrow(&self) -> bool {
        self.area.width < WIDE.0 || self.area.height < WIDE.1
    }

    /// Draws the top and bottom rows, and returns what lies between them: at least 13 rows.
    ///
    /// A title that is too long loses what follows its last " · ". Of `keys`, put the main one
    /// first and the way out last, since those are the last to be dropped.
    pub(super) fn frame(&mut self, title: &str, aside: Line<'_>, keys: &[(&str, &str)]) -> Rect {
        const NAME: &str = " CRAPS ";
        let area = self.area;
        let room = area.width.saturating_sub(aside.width() as u16 + 3);
        let title = match title.rsplit_once(" · ") {
            Some((start, _)) if title.width() > room.into() => start,
            _ => title,
        };
        let heading = if NAME.len() + 1 + title.width() <= room.into() {
            let name = Span::styled(NAME, theme::BAD.patch(theme::CHOSEN));
            Line::from(vec![name, Span::raw(format!("  {title}"))])
        } else {
            Line::styled(format!(" {}", fit(title, room)), theme::STRONG)
        };
        self.put(row(area, 0), heading);
        self.put(inset(row(area, 0)), aside.right_aligned());
        let foot = inset(row(area, area.height - 1));
        self.put(foot, key_row(keys, foot.width));
        let blank_rows = u16::from(area.height >= 19);
        below(Rect { height: area.height - 1, ..area }, 1 + blank_rows)
    }

    /// Draws `text` wrapped at the top of `area`, and returns the rest of it.
    pub(super) fn paragraph(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        let lines = wrapped(text, inset(area).width, style);
        let rows = lines.len() as u16;
        self.put(inset(area), Paragraph::new(lines));
        below(area, rows)
    }

    /// Draws a titled box over whatever is there, and returns its inside.
    pub(super) fn panel(&mut self, area: Rect, block: Block<'_>) -> Rect {
        let inside = block.inner(area);
        self.put(area, Clear);
        self.put(area, block);
        inside
    }

    /// Draws a command from the terminal's left edge, with nothing around it. Returns its rows.
    pub(super) fn command(&mut self, y: u16, text: &str) -> u16 {
        let whole = self.buffer.area;
        let pieces = text.as_bytes().chunks(whole.width.into());
        let rows = pieces.len() as u16;
        for (y, piece) in (y..whole.bottom()).zip(pieces) {
            self.put(row(whole, y), Span::raw(String::from_utf8_lossy(piece)));
        }
        // Printed past the last row, it would scroll the screen.
        if rows > 1 && y + rows <= whole.bottom() {
            self.drawn.verbatim.push((y, text.to_owned()));
        }
        rows
    }
}

/// A rounded box with a title, and a column of air inside each side.
pub(super) fn block<'a>(title: impl Into<String>) -> Block<'a> {
    let block = Block::bordered().border_type(BorderType::Rounded).padding(Padding::horizontal(1));
    match title.into() {
        title if title.is_empty() => block,
        title => block.title(format!(" {title} ")),
    }
}

/// Row `n` of `area`; empty if it has no such row.
pub(super) fn row(area: Rect, n: u16) -> Rect {
    Rect { y: area.y.saturating_add(n), height: 1, ..area }.intersection(area)
}

/// `area` without its first `rows`.
pub(super) fn below(area: Rect, rows: u16) -> Rect {
    let rows = rows.min(area.height);
    Rect { y: area.y + rows, height: area.height - rows, ..area }
}

/// `area` without its first `columns`.
pub(super) fn beyond(area: Rect, columns: u16) -> Rect {
    let columns = columns.min(area.width);
    Rect { x: area.x + columns, width: area.width - columns, ..area }
}

/// `area` without its first and last column.
pub(super) fn inset(area: Rect) -> Rect {
    area.inner(ratatui::layout::Margin::new(1, 0))
}

pub(super) fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let lines = textwrap::wrap(text, usize::from(width.max(1)));
    lines.into_iter().map(|line| Line::styled(line.into_owned(), style)).collect()
}

/// `line` on as many rows as it takes. It breaks between its spans, and inside one that is too wide.
pub(super) fn folded(line: Line<'static>, width: u16) -> Vec<Line<'static>> {
    let mut rows: Vec<Line<'static>> = Vec::new();
    for span in line.spans {
        let style = line.style.patch(span.style);
        match rows.last_mut() {
            Some(last) if last.width() + span.width() <= width.into() => {
                last.push_span(span.style(style))
            }
            _ if span.width() <= width.into() => rows.push(span.style(style).into()),
            _ => rows.extend(wrapped(&span.content, width, style)),
        }
    }
    rows
}

/// `text`, cut to `width` columns if it is wider.
pub(super) fn fit(text: &str, width: u16) -> String {
    if text.width() <= width.into() {
        return text.to_owned();
    }
    let mut used = 0;
    let kept = text.graphemes(true).take_while(|letter| {
        used += letter.width();
        used < width.into()
    });
    kept.chain(["…"]).collect()
}
