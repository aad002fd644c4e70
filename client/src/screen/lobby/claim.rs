//! Claims a name from the lobby, and shows its code.

use craps_protocol::{ClaimCode, Code, Invite, Name};
use ratatui::text::Line;

use crate::{
    failure::{Exit, Failure},
    lobby_client::Claimer,
    plan::User,
    screen::{
        canvas::{ANY_KEY_BACK, Canvas, Page, below, theme},
        dialogs::{
            name_form::{self, NameForm},
            queries::ask_server,
        },
        display::Screen,
    },
};

/// The page that shows a claim's code.
pub(super) struct Claimed {
    pub name: Name,
    code: ClaimCode,
}

/// Nothing if the user goes back. What goes wrong is shown on the form.
pub(super) async fn run(
    screen: &mut Screen,
    claimer: &Claimer,
    server: &Invite,
    user: &User,
) -> Result<Option<Claimed>, Exit> {
    let form = NameForm {
        title: "Claim your name",
        offer: &user.name,
        hint: "Nobody else can then play under it on this server. If it is yours already, this shows its code again.",
    };
    let claim = async |name: &Name, code: Option<&ClaimCode>| claimer.claim(name, code).await;
    Ok(name_form::run(screen, form, server, claim)
        .await?
        .map(|(name, code)| Claimed { name, code }))
}

/// Claims `name` without the form. Nothing if the user gives up.
pub(super) async fn rename(
    screen: &mut Screen,
    claimer: &Claimer,
    server: &Invite,
    name: &Name,
) -> Result<Option<Claimed>, Exit> {
    let advise =
        |why: Failure| why.advising(Code::NameTaken, "If it is yours, type k and give its code.");
    let ask = async |_| claimer.claim(name, None).await.map_err(advise);
    Ok(ask_server(screen, server, &mut None, ask).await?.map(|(name, code)| Claimed { name, code }))
}

impl Page for Claimed {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let area = canvas.frame("Your name", Line::default(), &[ANY_KEY_BACK]);
        let paragraphs = [
            (format!("{} is yours on this server. Its code is", self.name), theme::PLAIN),
            (self.code.to_string(), theme::GOOD.bold()),
            ("Keep that secret. Craps proves the name for you here, and elsewhere you need the code.".to_owned(), theme::PLAIN),
        ];
        paragraphs
            .iter()
            .fold(area, |rest, (text, style)| below(canvas.paragraph(rest, text, *style), 1));
    }
}
