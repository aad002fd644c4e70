//! Answers a request.

use std::sync::Arc;

use craps_protocol::MatchId;
use craps_server::internal::{Admission, Origin, Permit};
use futures_util::stream;
use hyper::{Method, Request, StatusCode};

use super::{
    admission,
    asker::{Asker, Upstream},
    budget::Budget,
    follower::Followers,
    limits,
    lists::Lists,
    live,
    matches::Matches,
    response::{self, CHANGING, Response, SETTLED, UNKEPT},
    route::{Route, below},
    trouble::Trouble,
};
use crate::web::pages::{self, Site, error_page};

pub(crate) struct Settings {
    pub upstream: Upstream,
    /// The public URL of the front page.
    pub url: String,
    /// The first part of every path, if the server has a password.
    pub secret: Option<String>,
}

pub(super) struct Website {
    site: Site,
    secret: Option<String>,
    /// For what is asked for by id. The front page and the followers each have another, so that
    /// made-up ids delay neither.
    asker: Asker,
    lookups: Arc<Admission>,
    matches: Matches,
    followers: Arc<Followers>,
    lists: Lists,
}

impl Website {
    pub(super) fn new(Settings { upstream, url, secret }: Settings) -> Self {
        let (site, budget) = (Site::Served { base: url }, Budget::new(limits::OUTPUT));
        let asker = || Asker::new(upstream.clone());
        Self {
            asker: asker(),
            lookups: admission(limits::LOOKUPS, limits::LOOKUPS_PER_ADDRESS, 1),
            matches: Matches::new(budget.clone()),
            followers: Arc::new(Followers::new(asker())),
            lists: Lists::new(asker(), site.clone(), budget),
            site,
            secret,
        }
    }

    pub(super) async fn answer(&self, request: &Request<()>, from: Origin) -> Response {
        let answer = self.try_answer(request, from).await;
        answer.unwrap_or_else(|trouble| self.explain(trouble, request.uri().path()))
    }

    /// The page for a request for `path` that has met `trouble`.
    pub(super) fn explain(&self, trouble: Trouble, path: &str) -> Response {
        let page = |status, trouble| {
            // A served page names its own URL, which has the secret in it.
            let html = match below(self.secret.as_deref(), path) {
                Some(path) => error_page(trouble, path.trim_start_matches('/'), &self.site),
                None => error_page(trouble, "", &Site::File),
            };
            response::page(status, UNKEPT, html.into())
        };
        let mut response = match trouble {
            Trouble::NotFound => page(StatusCode::NOT_FOUND, pages::Trouble::NotFound),
            Trouble::Busy => page(StatusCode::TOO_MANY_REQUESTS, pages::Trouble::Busy),
            Trouble::ServerDown => page(StatusCode::SERVICE_UNAVAILABLE, pages::Trouble::Stopped),
            Trouble::ReadOnly => {
                response::text(StatusCode::METHOD_NOT_ALLOWED, "These pages can only be read.\n")
            }
            Trouble::TooLong => response::text(
                StatusCode::UNPROCESSABLE_ENTITY,
                "This match is too long for a page. You can see it with craps replay.\n",
            ),
            Trouble::ServerUnfit => response::text(
                StatusCode::BAD_GATEWAY,
                "The server cannot give this page. Its host can find why in the gateway's log.\n",
            ),
        };
        match trouble {
            Trouble::ReadOnly => response::set(&mut response, "allow", "GET, HEAD"),
            Trouble::Busy | Trouble::ServerDown => response::set(&mut response, "retry-after", "5"),
            _ => {}
        }
        response
    }

    async fn try_answer(&self, request: &Request<()>, from: Origin) -> Result<Response, Trouble> {
        if !matches!(*request.method(), Method::GET | Method::HEAD) {
            return Err(Trouble::ReadOnly);
        }
        let path = below(self.secret.as_deref(), request.uri().path());
        let admit = || self.admit(from);
        let (html, has_ended) = match path.and_then(Route::of).ok_or(Trouble::NotFound)? {
            Route::Front => (self.lists.front().await?, false),
            Route::Tournament(id) => self.lists.tournament(id, &self.asker, admit).await?,
            Route::Match(id) => {
                self.matches.get(id, &self.asker, admit).await?.html(&self.site).await?
            }
            Route::Live(id) => return self.live(id, request, from).await,
            Route::BareSecret => {
                let secret = self.secret.as_ref().ok_or(Trouble::NotFound)?;
                let mut response = response::text(StatusCode::FOUND, "");
                response::set(&mut response, "location", &format!("{secret}/"));
                return Ok(response);
            }
        };
        Ok(response::page(StatusCode::OK, if has_ended { SETTLED } else { CHANGING }, html))
    }

    async fn live(
        &self,
        id: MatchId,
        request: &Request<()>,
        from: Origin,
    ) -> Result<Response, Trouble> {
        let shown = match self.matches.get(id, &self.asker, || self.admit(from)).await {
            Err(Trouble::ServerDown) => return Ok(response::events(live::server_is_down())),
            shown => shown?,
        };
        if request.method() == Method::HEAD {
            return Ok(response::events(stream::empty()));
        }
        let (seq, news) = (seq_reached(request), shown.news());
        if news.has_ended && seq >= news.seq && !news.is_followed && news.rematch.is_none() {
            // This tells a browser not to come back.
            return Ok(response::text(StatusCode::NO_CONTENT, ""));
        }
        let viewer = self.followers.view(&shown);
        Ok(response::events(live::stream(shown, viewer, seq)))
    }

    fn admit(&self, from: Origin) -> Result<Permit, Trouble> {
        self.lookups.admit(from).map_err(|_| Trouble::Busy)
    }
}

/// A browser that reconnects names its last event, and its URL still has the page's first seq.
fn seq_reached(request: &Request<()>) -> u64 {
    let last = request.headers().get("last-event-id").and_then(|id| id.to_str().ok()?.parse().ok());
    let after = || {
        let mut pairs = request.uri().query()?.split('&');
        pairs.find_map(|pair| pair.strip_prefix("after=")?.parse().ok())
    };
    last.or_else(after).unwrap_or(0)
}
