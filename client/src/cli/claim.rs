//! `craps claim`.

use craps_protocol::{ClaimCode, Code};

use super::args::ClaimArgs;
use crate::{
    connection::{Query, claim},
    environment::Environment,
    failure::{Failure, Kind},
    line::print_claim,
};

const IF_YOURS: &str =
    "If it is yours, add --code and the code that `craps claim` shows where you claimed it.";

pub(super) async fn run(args: ClaimArgs, env: &Environment) -> Result<(), Failure> {
    let code = args.code.as_deref().map(str::parse::<ClaimCode>).transpose();
    let code = code.map_err(|why| Failure::new(Kind::Usage, format!("That is no code: {why}.")))?;
    let server = env.data.server_or_last(args.server)?;
    let ask = async |password| {
        let mut query = Query::open(&server, password, &env.data).await?;
        query.needs_claims()?;
        let key = query.remote.key;
        let ask = async |request| query.answer_to(&request).await;
        let claimed = claim(ask, key, &env.data, &args.name, code.as_ref(), false).await;
        claimed.map_err(
            |why| if code.is_none() { why.advising(Code::NameTaken, IF_YOURS) } else { why },
        )
    };
    let (name, code) = env.with_password(args.password.get(), ask).await?;
    print_claim(&name, &code, env)
}
