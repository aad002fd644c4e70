//! The link that a summary ends in.
//!
//! A command would fail for a reader who has no Craps, no password or no way to the server. So a
//! summary ends in a page that anyone can open, or else in nothing.

use std::net::IpAddr;

use craps_protocol::{MatchId, TournamentId};
use hyper::Uri;

use super::Query;
use crate::environment::Environment;

/// Whether `url` can mean the same on another machine.
pub(crate) fn travels(url: &str) -> bool {
    let is_here = |host: &str| {
        host.eq_ignore_ascii_case("localhost")
            || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    };
    url.parse::<Uri>().is_ok_and(|url| !url.host().is_none_or(is_here))
}

/// The page of match `id`, if it has one. A record does not say whether its match is public, or at
/// which server it was played, so the server is asked.
pub(crate) async fn of_match(id: MatchId, env: &Environment) -> Option<String> {
    let guest = env.guest()?;
    let pages = guest.pages.as_ref()?;
    let mut query = Query::open(&guest.server, None, &env.data).await.ok()?;
    query.find(id.as_str()).await.ok()?;
    Some(format!("{pages}match/{id}"))
}

pub(crate) fn of_tournament(id: TournamentId, env: &Environment) -> Option<String> {
    Some(format!("{}tournament/{id}", env.guest()?.pages.as_ref()?))
}

#[test]
fn a_loopback_address_does_not_travel() {
    for url in ["http://127.0.0.2:80/", "http://[::1]:8080/", "https://LocalHost/craps/"] {
        assert!(!travels(url), "{url}");
    }
    assert!(travels("http://192.168.1.7:8080/") && travels("https://dice.example.org/craps/"));
}
