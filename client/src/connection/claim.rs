//! Claims a name on a server.

use craps_protocol::{ClaimCode, Code, Invite, Name, Password};

use super::Query;
use crate::{data::DataDir, failure::Failure};

/// Makes `name` ours, with the `given` code, or else one saved earlier, or else a new one. Returns
/// the name as the server spells it, and its code.
pub(crate) async fn claim(
    server: &Invite,
    password: Option<Password>,
    data: &DataDir,
    name: &Name,
    given: Option<&ClaimCode>,
) -> Result<(Name, ClaimCode), Failure> {
    let mut query = Query::open(server, password, data).await?;
    query.needs_version_2("has no claimed names")?;
    let claims = data.claims_at(query.remote.key);
    let mut saved = claims.all()?;
    saved.retain(|claim| claim.name.key() == name.key());
    let (name, code) = match given {
        Some(code) => (query.claim(name, code, false).await?, code.clone()),
        // There are several only after two commands at once, or one that was cut off.
        None => loop {
            let tried = match saved.is_empty() {
                // Saved before it is sent, or a lost answer would leave the name to nobody.
                true => claims.add(name.clone(), ClaimCode::random(&mut rand::rng()))?,
                false => saved.remove(0),
            };
            match query.claim(name, &tried.code, true).await {
                Ok(name) => {
                    let code = tried.code.clone();
                    saved.push(tried);
                    break (name, code);
                }
                Err(why) if why.is(Code::NameTaken) => {
                    tried.forget();
                    if saved.is_empty() {
                        return Err(why);
                    }
                }
                Err(why) => return Err(why),
            }
        },
    };
    // Saved afresh, so that it is the newest and has the server's spelling.
    claims.add(name.clone(), code.clone())?;
    saved.iter().for_each(|older| older.forget());
    data.remember_name(&name);
    Ok((name, code))
}
