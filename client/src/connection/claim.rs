//! Claims a name on a server.

use craps_protocol::{
    ClaimCode, Code, Invite, Name, Password, Reply, Request, channel::ChannelError, wire::Version,
};

use super::dial::{Remote, ServerChannel, lost};
use crate::{
    data::DataDir,
    failure::{Failure, Kind},
};

/// Makes `name` ours, with the `given` code, or else one saved earlier, or else a new one. Returns
/// the name as the server spells it, and its code.
pub(crate) async fn claim(
    server: &Invite,
    password: Option<Password>,
    data: &DataDir,
    name: &Name,
    given: Option<&ClaimCode>,
) -> Result<(Name, ClaimCode), Failure> {
    let (remote, mut channel) = Remote::first_connect(server, password, data, |_| None).await?;
    if channel.version() < Version::V2 {
        let why = "This server is too old for claimed names. Ask its host to update.";
        return Err(Failure::new(Kind::Version, why));
    }
    let claims = data.claims_at(remote.key);
    let mut saved = claims.all()?;
    saved.retain(|claim| claim.name.key() == name.key());
    // Saved before it is sent, or a lost answer would leave the name to nobody.
    if given.is_none() && saved.is_empty() {
        saved.push(claims.add(name.clone(), ClaimCode::random(&mut rand::rng()))?);
    }
    // There are several only after two commands at once, or one that was cut off.
    let mut untried = saved.iter();
    let (name, code) = loop {
        let (tried, code) = match (given, untried.next()) {
            (Some(code), _) => (None, code),
            (None, Some(claim)) => (Some(claim), &claim.code),
            (None, None) => return Err(lost(ChannelError::Closed)),
        };
        match (ask(&mut channel, name, code, given.is_none()).await, tried) {
            (Ok(name), _) => break (name, code.clone()),
            (Err(why), Some(tried)) if why.is(Code::NameTaken) => {
                tried.forget();
                if untried.len() == 0 {
                    return Err(why);
                }
            }
            (Err(why), _) => return Err(why),
        }
    };
    // Saved afresh, so that it is the newest and has the server's spelling.
    claims.add(name.clone(), code.clone())?;
    saved.iter().for_each(|older| older.forget());
    data.remember_name(&name);
    Ok((name, code))
}

async fn ask(
    channel: &mut ServerChannel,
    name: &Name,
    code: &ClaimCode,
    if_free: bool,
) -> Result<Name, Failure> {
    let request = Request::Claim { name: name.clone(), token: code.token(), if_free };
    channel.send(&request).await.map_err(lost)?;
    loop {
        match channel.receive().await.map_err(lost)? {
            Reply::Claimed(claimed) if claimed.key() == name.key() => return Ok(claimed),
            Reply::Refused(why) => return Err(why.into()),
            Reply::Notice(_) | Reply::Resumed => {}
            Reply::Paused => {
                let why = "The server cannot write to its disk. Run this again later.";
                return Err(Failure::refused(Code::StoreFault, why));
            }
            _ => return Err(lost(ChannelError::Closed)),
        }
    }
}
