//! Carries out a session's effects on this machine: saving to disk and showing to the frontend.

use std::{io, ops::ControlFlow, time::Duration};

use craps_protocol::{Invite, Request};
use tokio::time::{Instant, sleep};

use super::{ServerChannel, UiChannels};
use crate::{
    computer::Controller,
    data::MatchWriter,
    session::{Action, Effect, Notice, Session, Update},
};

/// The pause between tries to write to a disk that has failed.
const SAVE_AGAIN: Duration = Duration::from_millis(500);

pub(super) struct Outputs<'a> {
    pub writer: Option<MatchWriter>,
    pub controller: Controller,
    pub invite: Option<Invite>,
    pub is_remote: bool,
    pub ui: &'a mut UiChannels,
    /// An automatic player's answer, and when to give it.
    pub delayed_answer: Option<(Instant, Action)>,
}

impl Outputs<'_> {
    /// Writes what `effect` needs on disk. If the disk fails, everything waits until it works.
    /// Breaks if the player quits meanwhile.
    pub(super) async fn save(
        &mut self,
        effect: &Effect,
        mut channel: Option<&mut ServerChannel>,
    ) -> ControlFlow<()> {
        let Err(why) = self.try_to_save(effect) else { return ControlFlow::Continue(()) };
        self.notice(Notice::CannotSave(why.to_string())).await;
        while self.try_to_save(effect).is_err() {
            if self.ui.unless_quit(sleep(SAVE_AGAIN)).await.is_none() {
                return ControlFlow::Break(());
            }
            if let Some(channel) = &mut channel {
                // Keeps the connection alive. If it has broken, the next read says so.
                let _ = channel.send(&Request::Ping).await;
            }
        }
        self.notice(Notice::Saved).await;
        ControlFlow::Continue(())
    }

    fn try_to_save(&mut self, effect: &Effect) -> io::Result<()> {
        let Some(writer) = &mut self.writer else { return Ok(()) };
        match effect {
            Effect::AppendEvent(event) => writer.append(event),
            Effect::SaveTicket(ticket) => writer.save_ticket(ticket),
            _ => Ok(()),
        }
    }

    /// Passes `update` to the frontend, unless it is a prompt that an automatic player answers.
    pub(super) async fn show(&mut self, mut update: Update, session: &mut Session) {
        match &mut update {
            Update::Joined { invite, .. } if !self.is_remote => invite.clone_from(&self.invite),
            Update::Joined { joined, invite } => {
                invite.clone_from(&self.invite);
                invite.iter_mut().for_each(|invite| invite.table = Some(joined.table));
            }
            Update::Event(..) => self.delayed_answer = None,
            &mut Update::Prompt(prompt) => {
                let automatic =
                    session.state().and_then(|state| self.controller.answer(prompt, state));
                if let Some((answer, pause)) = automatic {
                    let action = Action::Answer(prompt, answer);
                    if pause.is_zero() {
                        session.act(action);
                    } else {
                        self.delayed_answer = Some((Instant::now() + pause, action));
                    }
                    return;
                }
            }
            _ => {}
        }
        let joined = self.ui.on_joined.take_if(|_| matches!(update, Update::Joined { .. }));
        self.ui.show(update).await;
        joined.map(|joined| joined.send(()));
    }

    pub(super) async fn notice(&self, notice: Notice) {
        self.ui.show(Update::Notice(notice)).await;
    }
}
