//! Forms, and questions of yes or no.

use std::fmt::Display;

use crossterm::event::KeyCode;
use ratatui::{
    layout::{Constraint, Layout, Rect},
    text::{Line, Span},
    widgets::Paragraph,
};

use super::text_field::TextField;
use crate::{
    failure::Exit,
    screen::{
        canvas::{Canvas, Key, Page, below, block, fit, inset, row, theme, wrapped},
        display::{Screen, answers::Filled, input::Input},
    },
};

/// Every entry may be left as it is, so Enter alone starts.
pub(crate) struct Form {
    title: String,
    entries: Vec<Entry>,
    focus: usize,
    pub error: Option<String>,
}

struct Entry {
    label: &'static str,
    /// What it means, shown while it has the focus.
    hint: &'static str,
    value: Value,
    /// The choice and its option without which this entry is left out.
    needs: Option<(&'static str, usize)>,
    /// Whether its text is an earlier answer, which the first letter typed replaces.
    is_recalled: bool,
}

enum Value {
    /// With what a blank stands for.
    Text(TextField, String),
    Choice(Vec<String>, usize),
}

/// The label of the entry that is wrong, and why.
pub(crate) struct Wrong(pub &'static str, pub String);

impl Form {
    pub(crate) fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), entries: Vec::new(), focus: 0, error: None }
    }

    pub(crate) fn text(self, label: &'static str, blank: impl Display, hint: &'static str) -> Self {
        self.with(label, hint, Value::Text(TextField::default(), blank.to_string()))
    }

    pub(crate) fn secret(self, label: &'static str, blank: &str, hint: &'static str) -> Self {
        let mut field = TextField::default();
        field.secret = true;
        self.with(label, hint, Value::Text(field, blank.to_owned()))
    }

    pub(crate) fn choice(
        self,
        label: &'static str,
        options: &[impl ToString],
        hint: &'static str,
    ) -> Self {
        self.with(label, hint, Value::Choice(options.iter().map(ToString::to_string).collect(), 0))
    }

    fn with(mut self, label: &'static str, hint: &'static str, value: Value) -> Self {
        self.entries.push(Entry { label, hint, value, needs: None, is_recalled: false });
        self
    }

    /// Shows the last entry only while `option` is chosen under `label`, an earlier entry.
    pub(crate) fn only_with(mut self, label: &'static str, option: usize) -> Self {
        if let Some(entry) = self.entries.last_mut() {
            entry.needs = Some((label, option));
        }
        self
    }

    /// The same for all the entries that `add` makes, apart from those that depend on another.
    pub(crate) fn all_only_with(
        self,
        label: &'static str,
        option: usize,
        add: impl FnOnce(Self) -> Self,
    ) -> Self {
        let first = self.entries.len();
        let mut form = add(self);
        for entry in &mut form.entries[first..] {
            entry.needs.get_or_insert((label, option));
        }
        form
    }

    /// Starts the last entry, a choice, at `option`.
    pub(crate) fn starting_at(mut self, option: usize) -> Self {
        if let Some(Entry { value: Value::Choice(_, chosen), .. }) = self.entries.last_mut() {
            *chosen = option;
        }
        self
    }

    pub(crate) fn filled(&self) -> Filled {
        let answer = |entry: &Entry| match &entry.value {
            Value::Text(field, _) => (field.text().to_owned(), 0),
            Value::Choice(_, chosen) => (String::new(), *chosen),
        };
        self.entries.iter().map(answer).collect()
    }

    /// Starts as a form with the same entries was [`Self::filled`].
    pub(crate) fn recalling(mut self, last: Filled) -> Self {
        for (entry, (text, option)) in self.entries.iter_mut().zip(last) {
            entry.is_recalled = true;
            match &mut entry.value {
                Value::Text(field, _) => *field = TextField::holding(&text),
                Value::Choice(options, chosen) => *chosen = option % options.len(),
            }
        }
        self
    }

    /// The entries that the choices leave in the form, each with its index.
    fn shown(&self) -> impl Iterator<Item = (usize, &Entry)> {
        self.entries.iter().enumerate().filter(|(_, entry)| self.shows(entry))
    }

    fn shows(&self, entry: &Entry) -> bool {
        entry.needs.is_none_or(|(label, option)| {
            self.entries.iter().any(|choice| {
                choice.label == label
                    && matches!(choice.value, Value::Choice(_, chosen) if chosen == option)
                    && self.shows(choice)
            })
        })
    }

    fn find(&self, label: &str) -> Option<(usize, &Entry)> {
        self.shown().find(|(_, entry)| entry.label == label)
    }

    /// The row of the focus among the entries that are shown.
    fn focused_row(&self) -> usize {
        self.shown().take_while(|&(index, _)| index < self.focus).count()
    }

    fn move_focus(&mut self, rows: usize) {
        let row = (self.focused_row() + rows) % self.shown().count();
        let focus = self.shown().nth(row).map_or(0, |(index, _)| index);
        self.focus = focus;
    }

    /// What was typed under `label`; nothing if it is blank, or the form has no such entry.
    pub(crate) fn read<T, E: Display>(
        &self,
        label: &'static str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Wrong> {
        match self.find(label).map(|(_, entry)| &entry.value) {
            Some(Value::Text(field, _)) if !field.text().trim().is_empty() => {
                parse(field.text()).map(Some).map_err(|why| Wrong(label, why.to_string()))
            }
            _ => Ok(None),
        }
    }

    /// Like [`Form::read`], for an entry that cannot be blank.
    pub(crate) fn need<T, E: Display>(
        &self,
        label: &'static str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T, Wrong> {
        self.read(label, parse)?.ok_or_else(|| Wrong(label, "it cannot be blank".to_owned()))
    }

    /// Which option is chosen under `label`; the first if the form has no such entry.
    pub(crate) fn chosen(&self, label: &'static str) -> usize {
        match self.find(label).map(|(_, entry)| &entry.value) {
            Some(&Value::Choice(_, chosen)) => chosen,
            _ => 0,
        }
    }

    /// Lets the user fill it in until `read` accepts it. Nothing if they go back.
    pub(crate) async fn fill<T>(
        &mut self,
        screen: &mut Screen,
        read: impl Fn(&Self) -> Result<T, Wrong>,
    ) -> Result<Option<T>, Exit> {
        loop {
            match screen.ask(self).await? {
                Input::Key(KeyCode::Esc) => return Ok(None),
                Input::Key(KeyCode::Enter) => match read(self) {
                    Ok(value) => return Ok(Some(value)),
                    Err(wrong) => self.point_out(wrong),
                },
                input => self.edit(&input),
            }
        }
    }

    pub(crate) fn point_out(&mut self, Wrong(label, why): Wrong) {
        self.focus = self.find(label).map_or(0, |(index, _)| index);
        self.error = Some(format!("{}: {why}.", label.trim_start()));
    }

    pub(crate) fn edit(&mut self, input: &Input) {
        let count = self.shown().count();
        let Entry { value, is_recalled, .. } = &mut self.entries[self.focus];
        match (input.key(), value) {
            (Some(KeyCode::Down | KeyCode::Tab), _) => self.move_focus(1),
            (Some(KeyCode::Up | KeyCode::BackTab), _) => self.move_focus(count - 1),
            (Some(KeyCode::Right | KeyCode::Char(' ')), Value::Choice(options, chosen)) => {
                *chosen = (*chosen + 1) % options.len();
            }
            (Some(KeyCode::Left), Value::Choice(options, chosen)) => {
                *chosen = (*chosen + options.len() - 1) % options.len();
            }
            (_, Value::Text(field, _)) => {
                if std::mem::take(is_recalled) && input.is_text() {
                    *field = TextField::default();
                }
                field.edit(input)
            }
            _ => {}
        }
    }
}

impl Page for Form {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let focused = &self.entries[self.focus];
        let mut keys = vec![("Enter", "go")];
        keys.extend((self.entries.len() > 1).then_some(("↑↓", "move")));
        keys.extend(matches!(focused.value, Value::Choice(..)).then_some(("←→", "change")));
        keys.push(("Esc", "back"));
        let area = canvas.frame(&self.title, Line::default(), &keys);
        let count = self.shown().count() as u16;
        let width = inset(area).width;
        let mut words = wrapped(focused.hint, width, theme::PLAIN);
        let error = self.error.as_ref().map(|error| wrapped(error, width, theme::BAD.bold()));
        if let Some(error) = error {
            let room = area.height.saturating_sub(count + 1);
            if canvas.is_narrow() && words.len() + 1 + error.len() > room.into() {
                words.clear();
            } else {
                words.push(Line::default());
            }
            words.extend(error);
        }
        // The entries scroll, to leave room for the words under them.
        let (inside, rest, label_width) = if canvas.is_narrow() {
            let height = area.height.saturating_sub(words.len() as u16 + 1).max(3).min(count);
            let longest = self.entries.iter().map(|entry| entry.label.len()).max().unwrap_or(0);
            (Rect { height, ..area }, below(area, height + 1), longest as u16 + 3)
        } else {
            let height = area.height.saturating_sub(words.len() as u16).min(count + 4);
            let boxed = Rect { height, ..area };
            (below(canvas.panel(boxed, block("")), 1), below(area, boxed.height), 17)
        };
        canvas.put(inset(rest), Paragraph::new(words));
        let focus = self.focused_row();
        let first = (focus + 1).saturating_sub(inside.height.into());
        for (n, (_, entry)) in self.shown().enumerate().skip(first).take(inside.height.into()) {
            let [label, value] =
                Layout::horizontal([Constraint::Length(label_width), Constraint::Fill(1)])
                    .areas(row(inside, (n - first) as u16));
            let (mark, style) =
                if n == focus { ("▶", theme::STRONG) } else { (" ", theme::PLAIN) };
            canvas.put(label, Span::styled(format!("{mark} {}", entry.label), style));
            match &entry.value {
                Value::Text(field, blank) => {
                    field.draw(canvas, value, n == focus);
                    if field.text().is_empty() {
                        canvas.put(value, Span::styled(fit(blank, value.width), theme::QUIET));
                    }
                }
                Value::Choice(options, chosen) => {
                    let option = fit(&options[*chosen], value.width.saturating_sub(4));
                    canvas.put(value, Span::styled(format!("◀ {option} ▶"), style))
                }
            }
        }
    }
}

/// A page with nothing on it but a sentence.
pub(crate) struct Message<'a> {
    pub title: &'a str,
    pub text: &'a str,
    pub keys: &'a [Key],
}

impl Page for Message<'_> {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let area = canvas.frame(self.title, Line::default(), self.keys);
        canvas.paragraph(area, self.text, theme::STRONG);
    }
}

pub(crate) async fn confirm(screen: &mut Screen, title: &str, text: &str) -> Result<bool, Exit> {
    let question = Message { title, text, keys: &[("y", "yes"), ("n", "no")] };
    loop {
        match screen.ask(&question).await?.key() {
            Some(KeyCode::Char('y') | KeyCode::Enter) => return Ok(true),
            Some(KeyCode::Char('n' | 'q') | KeyCode::Esc) => return Ok(false),
            _ => {}
        }
    }
}
