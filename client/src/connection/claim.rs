//! Claims a name on a server.

use craps_protocol::{ClaimCode, Code, Name, Reply, Request, ServerKey};

use super::query::unasked;
use crate::{
    data::DataDir,
    failure::{Failure, Kind},
};

/// Makes `name` ours at the server that has `key` and answers `ask`. It uses the `given` code, or
/// else one saved earlier, or else a new one. Returns the name as the server spells it, and its code.
/// The claim of a first visit is `automatic`.
pub(crate) async fn claim(
    mut ask: impl AsyncFnMut(Request) -> Result<Reply, Failure>,
    key: ServerKey,
    data: &DataDir,
    name: &Name,
    given: Option<&ClaimCode>,
    automatic: bool,
) -> Result<(Name, ClaimCode), Failure> {
    let mut try_code = async |code: &ClaimCode, if_free| match ask(Request::Claim {
        name: name.clone(),
        token: code.token(),
        if_free,
    })
    .await?
    {
        Reply::Claimed(claimed) if claimed.key() == name.key() => Ok(claimed),
        _ => Err(unasked()),
    };
    let claims = data.claims_at(key);
    let mut saved = claims.all()?;
    saved.retain(|claim| claim.name.key() == name.key());
    let (name, code) = match given {
        Some(code) => (try_code(code, false).await?, code.clone()),
        // There are several only after two commands at once, or one that was cut off.
        None => loop {
            let is_new = saved.is_empty();
            let tried = match is_new {
                // Saved before it is sent, or a lost answer would leave the name to nobody.
                true => claims.begin(name.clone())?,
                false => saved.remove(0),
            };
            match try_code(&tried.code, true).await {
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
                // Left behind, it would make a refused name our usual one here.
                Err(why) if is_new && is_turned_down(&why) => {
                    tried.forget();
                    return Err(why);
                }
                Err(why) => return Err(why),
            }
        },
    };
    // Saved afresh, so that it is the newest and has the server's spelling.
    claims.add(name.clone(), code.clone(), automatic)?;
    saved.iter().for_each(|older| older.forget());
    data.remember_name(&name);
    Ok((name, code))
}

/// Whether a claim has certainly not been made. A paused server may yet make it.
fn is_turned_down(why: &Failure) -> bool {
    matches!(why.kind, Kind::Refused(code) if code != Code::StoreFault)
}
