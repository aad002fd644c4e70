//! Waits for a server's answer, and asks the user for its password if it wants one.

use craps_protocol::{Code, Invite, Password};

use crate::{
    failure::{Exit, Failure},
    screen::{
        display::Screen,
        widgets::form::{Form, Message},
    },
};

const PASSWORD: &str = "Password";

/// Runs `ask` until `server` takes the password. Nothing if the user gives up.
pub(crate) async fn ask_server<T>(
    screen: &mut Screen,
    server: &Invite,
    password: &mut Option<Password>,
    mut ask: impl AsyncFnMut(Option<Password>) -> Result<T, Failure>,
) -> Result<Option<T>, Exit> {
    let text = &format!("Asking {}…", server.address);
    let waiting = Message { title: "", text, keys: &[("q", "cancel")] };
    loop {
        let given_up = async {
            while !screen.ask(&waiting).await?.is_back() {}
            Ok(None)
        };
        let failure = tokio::select! {
            given_up = given_up => return given_up,
            answer = ask(password.clone()) => match answer {
                Err(failure) if failure.wants_password() => failure,
                answer => return Ok(Some(answer?)),
            },
        };
        *password = Some(ask_password(screen, failure).await?);
    }
}

/// Asks for the password that `failure` is about. Without an answer, fails with it.
pub(crate) async fn ask_password(screen: &mut Screen, failure: Failure) -> Result<Password, Exit> {
    let mut form = Form::new("Password").secret(
        PASSWORD,
        "",
        "This server has a password. Its host can tell you.",
    );
    form.error = failure.is(Code::WrongPassword).then(|| failure.to_string());
    form.fill(screen, |form| form.need(PASSWORD, Password::parse)).await?.ok_or(failure.into())
}
