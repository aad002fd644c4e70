//! Asks for a name to claim, on a first visit or from the lobby.

use std::convert::Infallible;

use craps_protocol::{ClaimCode, Code, Invite, Name};

use super::queries::ask_server;
use crate::{
    failure::{Exit, Failure},
    plan::{User, first_visit::FirstVisit},
    screen::{display::Screen, widgets::form::Form},
};

const NAME: &str = "Name";
const CODE: &str = "Code";

pub(crate) struct NameForm<'a> {
    pub title: &'a str,
    /// What a blank stands for.
    pub offer: &'a Name,
    pub hint: &'static str,
}

/// Asks until `claim` succeeds. Nothing if the user goes back.
pub(crate) async fn run<T>(
    screen: &mut Screen,
    NameForm { title, offer, hint }: NameForm<'_>,
    server: &Invite,
    claim: impl AsyncFn(&Name, Option<&ClaimCode>) -> Result<T, Failure>,
) -> Result<Option<T>, Exit> {
    let about_code = "If you have been here before, the code that you were shown then.";
    let mut form = Form::new(title).text(NAME, offer, hint).secret(CODE, "none", about_code);
    let read = |form: &Form| {
        let code = form.read(CODE, |code| Ok::<_, Infallible>(code.to_owned()))?;
        Ok((form.read(NAME, str::parse::<Name>)?, code))
    };
    while let Some((name, code)) = form.fill(screen, read).await? {
        // A guest with a key, or with a code that has a name, keeps their folder and adds the claim.
        let is_nameless = screen.env.data.claimed_name(server).is_none();
        if let Some((guest, code)) = screen.env.guest().zip(code)
            && (guest.is_new || (is_nameless && !guest.has_key))
            && guest.register.come_back(&code, name.clone()).await
        {
            return Err(Exit::Interrupted);
        }
        let code = match form.read(CODE, str::parse::<ClaimCode>) {
            Ok(code) => code,
            Err(wrong) => {
                form.point_out(wrong);
                continue;
            }
        };
        let ask = async |_| claim(name.as_ref().unwrap_or(offer), code.as_ref()).await;
        match ask_server(screen, server, &mut None, ask).await {
            Err(Exit::Failed(failure)) if code.is_none() => {
                let advice = "If it is yours, fill in its code.";
                form.error = Some(failure.advising(Code::NameTaken, advice).to_string());
            }
            Err(Exit::Failed(failure)) => form.error = Some(failure.to_string()),
            done => return done,
        }
    }
    Ok(None)
}

/// On a first visit to `server`, makes a name the user's own. It asks which if their usual one will
/// not do, or `always`. False if they go back.
pub(crate) async fn on_first_visit(
    screen: &mut Screen,
    server: &Invite,
    user: &mut User,
    always: bool,
) -> Result<bool, Exit> {
    if !FirstVisit::may_be(server, user, &screen.env) {
        return Ok(true);
    }
    let visitor = user.clone();
    let look = async |password| FirstVisit::at(server, password, &visitor).await;
    let first = match ask_server(screen, server, &mut user.password, look).await? {
        Some(Some(first)) => first,
        went_on => return Ok(went_on.is_some()),
    };
    user.reached = Some(first.key);
    let named = match first.offer(user, always) {
        Some(offer) => {
            let form = NameForm {
                title: "Choose your name",
                offer: &offer,
                hint: "Type a name, or press Enter for this one. It becomes yours on this server, so that nobody else can play under it.",
            };
            let claim =
                async |name: &Name, code: Option<&ClaimCode>| first.claim(name, code, user).await;
            run(screen, form, server, claim).await?.map(Some)
        }
        None => {
            let claim = async |_| Ok(first.claim_unasked(user).await);
            ask_server(screen, server, &mut None, claim).await?
        }
    };
    let Some(named) = named else { return Ok(false) };
    user.news = named.map(|named| named.give_to(user));
    Ok(true)
}
