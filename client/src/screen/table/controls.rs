//! Takes the keys at a table: edits the line, and carries out what Enter and Space mean.

use craps_protocol::{Name, Seat};
use crossterm::event::{KeyCode, MouseButton};

use super::{
    board::{Board, Touch},
    draft::Preview,
    meaning::{Intent, Meaning, Situation},
    visit::Visit,
};
use crate::{
    bets::{self, Call},
    plan::Plan,
    screen::{display::input::Input, widgets::input_line::InputLine},
    session::{Action, Answer, Ask, Update},
    table_client::TableView,
};

const COMMANDS: [&str; 8] = ["help", "hint", "mute", "quit", "resign", "roll", "say", "unmute"];

/// What a key asks of the event loop.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Act(Seat, Action),
    Mute {
        name: Name,
        muted: bool,
    },
    Replay,
    Save,
    /// Leave for the harder match that is offered.
    NextOpponent,
    /// Close the page.
    Leave,
}

#[derive(Default)]
pub(super) struct Controls {
    /// Two at one keyboard have a line each, since its text and its history give bets away.
    lines: [InputLine; 2],
    /// Which of two who share the keyboard has it.
    at_keyboard: Option<Seat>,
    pub confirming: Option<Action>,
    pub shows_help: bool,
    /// The answer to the last key.
    pub reply: Option<String>,
    /// The same, where it is no refusal.
    pub advice: Option<String>,
}

/// The table, as far as keys read and change it.
pub(super) struct Surroundings<'a> {
    pub view: &'a mut TableView,
    pub board: Option<&'a mut Board>,
    pub visit: &'a Visit,
}

impl Controls {
    pub(super) fn new(is_shared: bool) -> Self {
        Self { at_keyboard: is_shared.then_some(Seat::ZERO), ..Self::default() }
    }

    pub(super) fn take(&mut self, update: &Update) {
        match update {
            Update::Event(moment, _) => {
                self.advice = None;
                self.confirming.take_if(|_| moment.after.result().is_some());
                // The offer to say the line stands, so the reply that makes it must too.
                if !self.line().offered_as_chat {
                    self.reply = None;
                }
            }
            Update::Prompt(prompt) => self.at_keyboard = self.at_keyboard.and(Some(prompt.seat)),
            Update::Refused(why) => {
                self.line_mut().bring_back();
                self.reply = Some(why.to_string());
            }
            Update::Closed(_) => self.confirming = None,
            _ => {}
        }
    }

    pub(super) fn line(&self) -> &InputLine {
        &self.lines[self.at_keyboard.map_or(0, Seat::index)]
    }

    pub(super) fn line_mut(&mut self) -> &mut InputLine {
        &mut self.lines[self.at_keyboard.map_or(0, Seat::index)]
    }

    pub(super) fn situation<'a>(
        &'a self,
        view: &'a TableView,
        board: Option<&'a Board>,
        visit: &'a Visit,
    ) -> Situation<'a> {
        let (line, confirming) = (self.line(), self.confirming.as_ref());
        Situation { line, seat: self.seat(view), view, board, confirming, visit }
    }

    /// Acts on a key now or never: one that is pressed out of turn answers no later question.
    pub(super) fn press(&mut self, input: &Input, mut table: Surroundings<'_>) -> Option<Move> {
        (self.reply, self.advice) = (None, None);
        if std::mem::take(&mut self.shows_help) && !input.is_text() {
            return None;
        }
        let situation = self.situation(table.view, table.board.as_deref(), table.visit);
        let Meaning { enter, space, preview } = situation.meaning();
        let roll = situation.roll(preview.as_ref());
        let is_empty = self.line().is_empty();
        let intent = match input.key() {
            Some(KeyCode::Enter) => enter,
            Some(KeyCode::Char(' ')) => space,
            // What is on the felt is what is sealed, and chat stays on the line.
            _ if is_click_on_dice(input, table.board.as_deref()) => match enter {
                Intent::Refuse(_) => enter,
                _ => roll,
            },
            Some(KeyCode::F(1)) => Intent::Help,
            Some(KeyCode::Char('?')) if is_empty => Intent::Help,
            Some(KeyCode::Esc) if is_empty && !table.visit.is_open(table.view) => Intent::Close,
            Some(KeyCode::Esc) if is_empty => Intent::Withdraw,
            Some(KeyCode::Tab) => return self.complete(table.board.as_deref()),
            _ => {
                if !self.move_on_board(input, preview, &mut table) {
                    self.line_mut().edit(input);
                }
                // Keys that a slow link delivers together come as a paste, whose Enter does nothing.
                let had_enter = matches!(input, Input::Paste(text) if text.contains(['\r', '\n']));
                if had_enter && !self.line().is_empty() {
                    self.reply =
                        Some("That was taken as pasted text. Press Enter to use it.".into());
                }
                return None;
            }
        };
        let uses_line = matches!(input.key(), Some(KeyCode::Enter | KeyCode::Char(' ')));
        self.carry_out(intent, preview, uses_line, table)
    }

    fn carry_out(
        &mut self,
        intent: Intent,
        preview: Option<Preview>,
        uses_line: bool,
        mut table: Surroundings<'_>,
    ) -> Option<Move> {
        match intent {
            Intent::Nothing => return None,
            Intent::TypeSpace => self.line_mut().edit(&Input::Key(KeyCode::Char(' '))),
            Intent::Refuse(why) => {
                // The lesson answers with what to type, which must not run on from the wrong bet.
                if matches!(table.visit.plan, Plan::Lesson) {
                    self.line_mut().clear_and_remember();
                }
                self.line_mut().make_ready_for_chat();
                self.reply = Some(why);
            }
            Intent::OfferAsChat => {
                self.line_mut().offered_as_chat = true;
                self.reply =
                    Some("That is no call. Press Enter again to say it to the table.".into());
            }
            intent => {
                self.confirming = None;
                match preview {
                    Some(preview) if intent != Intent::Help => self.keep(preview, &mut table),
                    _ if uses_line => self.line_mut().clear_and_remember(),
                    _ => {}
                }
                return self.obey(intent, table);
            }
        }
        None
    }

    fn obey(&mut self, intent: Intent, mut table: Surroundings<'_>) -> Option<Move> {
        match (intent, &table.board) {
            (Intent::AddChips, _) => self.touch(Touch::Change(Call::StepUp, None), &mut table),
            (Intent::Seal(prompt), Some(Board::Casino(board))) => {
                let bets = board.draft(prompt.seat).bets().clone();
                let sealed = self.act(Action::Answer(prompt, Answer::Bets(bets)), table.view);
                // At one keyboard the next key is the other player's, even before their question
                // comes, and they must not read what was said of these bets.
                (self.at_keyboard, self.reply) = (self.at_keyboard.map(Seat::other), None);
                return sealed;
            }
            (Intent::Act(action), _) => return self.act(action, table.view),
            (Intent::Confirm(action), _) => self.confirming = Some(action),
            (Intent::Mute(name, muted), _) => return Some(Move::Mute { name, muted }),
            (Intent::Help, _) => self.shows_help = true,
            (Intent::Hint(hint), _) => {
                let made = if hint.call.is_none() { " Now roll." } else { "" };
                self.line_mut().edit(&Input::Paste(hint.call.unwrap_or_default()));
                self.advice = Some(hint.reason + made);
            }
            (Intent::Replay, _) => return Some(Move::Replay),
            (Intent::Save, _) => return Some(Move::Save),
            (Intent::NextOpponent, _) => return Some(Move::NextOpponent),
            (Intent::Close, _) => return Some(Move::Leave),
            _ => {}
        }
        None
    }

    fn act(&self, action: Action, view: &mut TableView) -> Option<Move> {
        // The question may have gone while the answer was being confirmed.
        if let Action::Answer(asked, _) = &action {
            view.prompt.take_if(|prompt| prompt == asked)?;
        }
        Some(Move::Act(self.seat(view), action))
    }

    fn keep(&mut self, preview: Preview, table: &mut Surroundings<'_>) {
        if let Some(Board::Casino(board)) = &mut table.board {
            *board.draft_mut(self.seat(table.view)) = preview.draft;
        }
        self.reply = preview.note;
        match preview.skipped {
            Some(_) => self.line_mut().clear(),
            None => self.line_mut().clear_and_remember(),
        }
    }

    /// Returns whether `input` was for the wager or the felt, and not for the line.
    fn move_on_board(
        &mut self,
        input: &Input,
        preview: Option<Preview>,
        table: &mut Surroundings<'_>,
    ) -> bool {
        let is_empty = self.line().is_empty();
        match (&mut table.board, table.view.prompt.map(|prompt| prompt.ask)) {
            (Some(Board::Classic(board)), Some(Ask::Wager { most, .. })) => {
                is_empty && self.confirming.is_none() && board.step_wager(input, most)
            }
            (Some(Board::Casino(board)), Some(Ask::Bets)) => {
                let Some(touch) = board.touch_of(input) else { return false };
                let is_click = matches!(input, Input::Click(..));
                match preview.filter(|preview| preview.skipped.is_some()) {
                    Some(letters) if is_click || matches!(touch, Touch::Walk(..)) => {
                        self.keep(letters, table);
                    }
                    _ if is_empty || is_click => {}
                    _ => return false,
                }
                self.touch(touch, table);
                true
            }
            _ => false,
        }
    }

    fn touch(&mut self, touch: Touch, table: &mut Surroundings<'_>) {
        if let (Some(Board::Casino(board)), Some(state)) = (&mut table.board, &table.view.state) {
            let seat = self.seat(table.view);
            self.reply = board.touch(touch, seat, &state.betting(seat));
        }
    }

    fn complete(&mut self, board: Option<&Board>) -> Option<Move> {
        let calls = bets::words().filter(|_| matches!(board, Some(Board::Casino(_))));
        let meant = self.line_mut().complete(calls.chain(COMMANDS));
        self.reply = (meant.len() > 1).then(|| meant.join("  "));
        None
    }

    fn seat(&self, view: &TableView) -> Seat {
        self.at_keyboard.or(view.seat()).unwrap_or(Seat::ZERO)
    }
}

pub(super) fn is_click_on_dice(input: &Input, board: Option<&Board>) -> bool {
    match (input, board) {
        (&Input::Click(MouseButton::Left, at), Some(Board::Casino(board))) => {
            board.grid.borrow().is_on_dice(at)
        }
        _ => false,
    }
}
