//! Carries out what a session decides: saving, sending and showing.

use std::{io, time::Duration};

use craps_protocol::{Request, wire::Message};
use tokio::time::{Instant, sleep};

use super::{Break, Pending, ServerChannel, SessionDriver};
use crate::{
    session::Effect,
    session::{Action, Notice, Update},
};

/// The pause between tries to write to a disk that has failed.
const SAVE_AGAIN: Duration = Duration::from_millis(500);

impl SessionDriver<'_> {
    /// Does everything that the session has decided, in order.
    pub(super) async fn carry_out(
        &mut self,
        mut channel: Option<&mut ServerChannel>,
        pending: &mut Pending,
    ) -> Result<(), Break> {
        while let Some(effect) = self.session.next_effect() {
            self.save(&effect, channel.as_deref_mut()).await?;
            match (effect, &mut channel) {
                (Effect::Send(request), Some(channel)) => channel.queue(&request.frame()),
                (Effect::Show(update), _) => self.show(update, pending).await,
                (Effect::End(end), _) => return Err(Break::Ended(end)),
                _ => {}
            }
        }
        Ok(())
    }

    /// Writes what `effect` needs on disk. If the disk fails, everything waits until it works.
    async fn save(
        &mut self,
        effect: &Effect,
        mut channel: Option<&mut ServerChannel>,
    ) -> Result<(), Break> {
        let Err(why) = self.try_to_save(effect) else { return Ok(()) };
        self.notice(Notice::CannotSave(why.to_string())).await;
        while self.try_to_save(effect).is_err() {
            self.ui.unless_quit(sleep(SAVE_AGAIN)).await.ok_or(Break::Unheard)?;
            if let Some(channel) = &mut channel {
                // A link that has broken meanwhile shows at the next read.
                let _ = channel.send(&Request::Ping).await;
            }
        }
        self.notice(Notice::Saved).await;
        Ok(())
    }

    fn try_to_save(&mut self, effect: &Effect) -> io::Result<()> {
        let Some(writer) = &mut self.writer else { return Ok(()) };
        match effect {
            Effect::AppendEvent(event) => writer.append(event),
            Effect::SaveTicket(ticket) => writer.save_ticket(ticket),
            _ => Ok(()),
        }
    }

    async fn show(&mut self, mut update: Update, pending: &mut Pending) {
        match &mut update {
            Update::Joined { invite, .. } if self.remote.is_none() => {
                invite.clone_from(&self.invite)
            }
            Update::Joined { joined, invite } => {
                invite.clone_from(&self.invite);
                invite.iter_mut().for_each(|invite| invite.table = Some(joined.table));
            }
            Update::Event(..) => pending.thought = None,
            &mut Update::Prompt(prompt) => {
                let automatic =
                    self.session.state().and_then(|state| self.controller.answer(prompt, state));
                if let Some((answer, pause)) = automatic {
                    let action = Action::Answer(prompt, answer);
                    if pause.is_zero() {
                        self.session.act(action);
                    } else {
                        pending.thought = Some((Instant::now() + pause, action));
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
