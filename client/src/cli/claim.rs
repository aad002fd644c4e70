//! `craps claim`.

use craps_protocol::ClaimCode;
use serde_json::json;

use super::args::ClaimArgs;
use crate::{
    connection,
    environment::Environment,
    failure::{Failure, Kind},
    line::json,
    text::lobby,
};

pub(super) async fn run(args: ClaimArgs, env: &Environment) -> Result<(), Failure> {
    let code = args.code.as_deref().map(str::parse::<ClaimCode>).transpose();
    let code = code.map_err(|why| Failure::new(Kind::Usage, format!("That is no code: {why}.")))?;
    let server = env.data.server_or_last(args.server)?;
    let ask = async |password| {
        connection::claim(&server, password, &env.data, &args.name, code.as_ref()).await
    };
    let (name, code) = env.with_password(args.password.get(), ask).await?;
    if env.flags.json {
        env.print(json::object("claimed", json!({"name": name, "code": code.to_string()})))
    } else {
        env.print_all(lobby::claimed(&name, &code))
    }
}
