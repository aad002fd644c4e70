//! Shows a session's updates to its frontend, or has an automatic player answer them.

use craps_protocol::Invite;
use tokio::time::Instant;

use super::UiChannels;
use crate::{
    computer::Controller,
    session::{Action, Notice, Session, Update},
};

pub(super) struct Outputs<'a> {
    pub controller: Controller,
    pub invite: Option<Invite>,
    pub is_remote: bool,
    pub ui: &'a mut UiChannels,
    /// An automatic player's answer, and when to give it.
    pub delayed_answer: Option<(Instant, Action)>,
}

impl Outputs<'_> {
    /// Passes `update` to the frontend, unless it is a prompt that an automatic player answers.
    pub(super) async fn show(&mut self, mut update: Update, session: &mut Session) {
        match &mut update {
            Update::Joined { invite, .. } if !self.is_remote => invite.clone_from(&self.invite),
            Update::Joined { joined, invite } => {
                invite.clone_from(&self.invite);
                invite.iter_mut().for_each(|invite| invite.table = Some(joined.table));
            }
            Update::Event(moment, _) => {
                self.controller.follow(moment);
                self.delayed_answer = None;
            }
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
