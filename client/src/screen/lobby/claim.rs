//! Claims a name from the lobby, and shows its code.

use craps_protocol::{ClaimCode, Code, Invite, Name};
use ratatui::text::Line;

use crate::{
    failure::Exit,
    lobby_client::Claimer,
    plan::User,
    screen::{
        canvas::{ANY_KEY_BACK, Canvas, Page, below, theme},
        dialogs::queries::ask_server,
        display::Screen,
        widgets::form::Form,
    },
};

const NAME: &str = "Name";
const CODE: &str = "Code";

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
    let mut form = Form::new("Claim your name")
        .text(NAME, &user.name, "Nobody else can then play under it on this server. If it is yours already, this shows its code again.")
        .secret(CODE, "none", "If you claimed the name on another machine, the code that was shown there.");
    let read = |form: &Form| {
        let name = form.read(NAME, str::parse)?.unwrap_or_else(|| user.name.clone());
        Ok((name, form.read(CODE, str::parse::<ClaimCode>)?))
    };
    while let Some((name, code)) = form.fill(screen, read).await? {
        let ask = async |_| claimer.claim(&name, code.as_ref()).await;
        match ask_server(screen, server, &mut None, ask).await {
            Err(Exit::Failed(failure)) if code.is_none() => {
                let advice = "If it is yours, fill in its code.";
                form.error = Some(failure.advising(Code::NameTaken, advice).to_string());
            }
            Err(Exit::Failed(failure)) => form.error = Some(failure.to_string()),
            done => return Ok(done?.map(|(name, code)| Claimed { name, code })),
        }
    }
    Ok(None)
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
