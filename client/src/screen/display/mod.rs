//! Draws pages on the terminal that it is handed, and reads keys from it.

pub(super) mod alert;
pub(super) mod answers;
mod frame_cap;
pub(super) mod input;
pub(super) mod keyboard;
pub(super) mod shown;

use std::{
    collections::BTreeMap,
    io::{self, Write},
    time::Instant,
};

use craps_protocol::Dice;
use frame_cap::FrameCap;
use ratatui::layout::Rect;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::canvas::{self, Page, theme::Theme};
use crate::{
    environment::{Environment, FullScreen},
    failure::{Exit, Failure, Kind},
    future::sleep_until_some,
};
use alert::Alert;
use answers::Answers;
use input::Input;
use keyboard::Keyboard;
use shown::Shown;

pub(super) struct Screen {
    pub env: Environment,
    terminal: Box<dyn FullScreen>,
    shown: Shown,
    frame_cap: FrameCap,
    keyboard: Keyboard,
    interrupted: CancellationToken,
    pub theme: Theme,
    pub alert: Alert,
    /// News from a page that waits behind the one in view. It is an alert, and covers the top row.
    pub banner: watch::Sender<Option<String>>,
    banners: watch::Receiver<Option<String>>,
    /// Whether the terminal had room for the last page drawn.
    pub fits: bool,
    /// Chat that was half typed when a tournament took its page away. The next page's line takes it,
    /// so that the rest of the sentence cannot be read as bets.
    pub unsent_chat: Option<String>,
    pub answers: Answers,
    /// What stays in the terminal after the screen has closed.
    pub farewell: Vec<String>,
    /// The summaries that the user has asked to stay there too, by their match.
    pub summaries: BTreeMap<String, Vec<String>>,
}

impl Screen {
    pub(super) fn open(env: &Environment) -> Result<Self, Failure> {
        let interrupted = env.catch_interrupts()?;
        let terminal = env.terminal.full_screen().map_err(unusable)?;
        let (banner, banners) = watch::channel(None);
        Ok(Self {
            alert: Alert::new(!env.flags.no_bell),
            banner,
            banners,
            interrupted,
            keyboard: Keyboard::new(terminal.marks_pastes()),
            terminal,
            shown: Shown::default(),
            frame_cap: FrameCap::default(),
            env: env.clone(),
            theme: Theme::of(env),
            fits: true,
            unsent_chat: None,
            answers: Answers::default(),
            farewell: Vec::new(),
            summaries: BTreeMap::new(),
        })
    }

    /// Gives the terminal back, and returns the farewell.
    pub(super) fn close(self) -> Vec<String> {
        self.summaries.into_values().chain([self.farewell]).collect::<Vec<_>>().join(&String::new())
    }

    pub(super) fn draw(&mut self, page: &impl Page) -> Result<(), Exit> {
        self.draw_changes(page, None)
    }

    /// Draws `page`. With `tumbled`, it differs from the one last drawn only in showing these dice.
    pub(super) fn draw_changes(
        &mut self,
        page: &impl Page,
        tumbled: Option<Dice>,
    ) -> Result<(), Exit> {
        match self.write_changes(page, tumbled) {
            Ok(()) => Ok(()),
            // The terminal has been closed, which is no fault of ours.
            Err(_) if !self.env.terminal.output_is_interactive() => Err(Exit::Interrupted),
            Err(why) => Err(unusable(why).into()),
        }
    }

    fn write_changes(&mut self, page: &impl Page, tumbled: Option<Dice>) -> io::Result<()> {
        let area = Rect::from(self.terminal.size()?);
        // A frame that was put off has changes of its own.
        let tumbled = tumbled.filter(|_| self.frame_cap.due().is_none());
        if !self.frame_cap.admits(area, Instant::now()) {
            return Ok(());
        }
        let Self { terminal, shown, theme, .. } = self;
        self.alert.write_changes(terminal, *theme)?;
        let is_drawn = match tumbled {
            Some(faces) => shown.turn_dice(&mut *terminal, faces, area, *theme)?,
            None => false,
        };
        if !is_drawn {
            let banner = self.banners.borrow().clone();
            shown.draw(&mut *terminal, &canvas::WithBanner { page, banner }, area, *theme)?;
            terminal.capture_mouse(shown.drawn.wants_mouse)?;
            self.fits = shown.drawn.fits;
        }
        self.terminal.flush()
    }

    /// The next input. Ctrl-C and Ctrl-Z never reach a page. Cancelling this loses nothing.
    pub(super) async fn input(&mut self) -> Result<Input, Exit> {
        loop {
            match self.keyboard.next(Instant::now()) {
                Some(Input::Control('c')) => return Err(Exit::Interrupted),
                Some(Input::Control('z')) => self.terminal.suspend(),
                Some(Input::Repaint) => {
                    self.shown = Shown::default();
                    self.alert.repaint();
                    return Ok(Input::Repaint);
                }
                Some(input) => {
                    self.alert.dismiss();
                    return Ok(input);
                }
                None => tokio::select! {
                    biased;
                    () = self.interrupted.cancelled() => return Err(Exit::Interrupted),
                    () = sleep_until_some(self.frame_cap.due().map(Into::into)) => {
                        self.frame_cap.settle();
                        return Ok(Input::Repaint);
                    }
                    events = self.terminal.next_events() => {
                        self.keyboard.push(events.ok_or(Exit::Interrupted)?, Instant::now());
                    }
                    Ok(()) = self.banners.changed() => {
                        if let Some(news) = self.banners.borrow().clone() {
                            self.alert.raise(news);
                        }
                        return Ok(Input::Repaint);
                    }
                    () = sleep_until_some(self.keyboard.deadline().map(Into::into)) => {}
                },
            }
        }
    }

    pub(super) async fn until_a_key(&mut self, page: &impl Page) -> Result<(), Exit> {
        while self.ask(page).await? == Input::Repaint {}
        Ok(())
    }

    /// Draws `page`, and waits for what the user does about it.
    pub(super) async fn ask(&mut self, page: &impl Page) -> Result<Input, Exit> {
        self.draw(page)?;
        self.input().await
    }
}

fn unusable(why: io::Error) -> Failure {
    Failure::new(Kind::Io, format!("Cannot use this terminal: {why}. Try --plain."))
}
