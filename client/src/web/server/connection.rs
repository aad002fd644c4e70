//! Admits connections, and drops those that are slow.

use std::{convert::Infallible, net::IpAddr, pin::pin, sync::Arc};

use craps_server::internal::{Accepted, Admission, Incoming, Origin, Permit};
use futures_util::StreamExt;
use hyper::{HeaderMap, Request, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use socket2::SockRef;
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpListener,
    sync::Notify,
    time::timeout,
};

use super::{
    admission, limits,
    response::{Body, Response},
    site::Website,
    trouble::Trouble,
};

struct Connection {
    site: Arc<Website>,
    permit: Permit,
    /// Counts the requests that come through a proxy.
    proxied: Arc<Admission>,
    /// Told of each request, and of each piece that there is room to send.
    progress: Notify,
}

pub(super) async fn accept(listener: TcpListener, site: Website) {
    let (site, mut incoming) = (Arc::new(site), Incoming::new(listener, None));
    let [direct, proxied] = [(); 2]
        .map(|()| admission(limits::CONNECTIONS, limits::CONNECTIONS_PER_ADDRESS, limits::FILES));
    loop {
        let Accepted { socket, source } = incoming.next().await;
        let Ok(permit) = direct.admit(source.origin()) else {
            tracing::debug!(%source, "a web connection is over a limit");
            continue;
        };
        let _ = SockRef::from(&socket).set_send_buffer_size(limits::SEND_BUFFER);
        let (site, proxied) = (Arc::clone(&site), Arc::clone(&proxied));
        tokio::spawn(
            Arc::new(Connection { site, permit, proxied, progress: Notify::new() }).serve(socket),
        );
    }
}

impl Connection {
    async fn serve(self: Arc<Self>, socket: impl AsyncRead + AsyncWrite + Unpin) {
        let service = service_fn(|request| Arc::clone(&self).respond(request.map(drop)));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(limits::SENDING);
        let http =
            http.max_buf_size(limits::REQUEST).serve_connection(TokioIo::new(socket), service);
        let stalled =
            pin!(async { while timeout(limits::STALL, self.progress.notified()).await.is_ok() {} });
        tokio::select! {
            _ = http => {}
            () = stalled => {}
        }
    }

    async fn respond(self: Arc<Self>, request: Request<()>) -> Result<Response, Infallible> {
        self.progress.notify_one();
        let (site, path) = (Arc::clone(&self.site), request.uri().clone());
        let busy = || site.explain(Trouble::Busy, path.path());
        let peer = self.permit.origin();
        let from = forwarded_for(request.headers()).filter(|_| peer.is_exempt()).unwrap_or(peer);
        let Ok(permit) = self.proxied.admit(from) else { return Ok(busy()) };
        // A task, so that hanging up neither breaks off a question to the server nor frees a place.
        let answer = tokio::spawn(async move {
            self.site.answer(&request, from).await.map(|Body(pieces)| {
                Body(Box::pin(pieces.inspect(move |_| {
                    let _held = &permit;
                    self.progress.notify_one();
                })))
            })
        });
        Ok(timeout(limits::ANSWERING, answer).await.ok().and_then(Result::ok).unwrap_or_else(busy))
    }
}

/// The last address in the header is the proxy's own word, and any before it are the reader's.
fn forwarded_for(headers: &HeaderMap) -> Option<Origin> {
    let list = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
    Some(list.rsplit(',').next()?.trim().parse::<IpAddr>().ok()?.into())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use tokio::{io::AsyncWriteExt, time::Instant};

    use super::*;
    use crate::{
        data::DataDir,
        web::server::{Settings, Upstream},
    };

    /// How long a connection lasts that sends `request` and reads nothing. It needs no server.
    async fn lifetime(request: &str) -> Duration {
        let (server, data) = ("127.0.0.1:1".parse().unwrap(), DataDir::new("unused".into()));
        let upstream = Upstream { server, password: None, data };
        let site = Arc::new(Website::new(Settings { upstream, url: String::new(), secret: None }));
        let proxied = admission(2, 2, 1);
        let permit = proxied.admit(Origin::InProcess).unwrap();
        let (ours, mut theirs) = tokio::io::duplex(64);
        theirs.write_all(request.as_bytes()).await.unwrap();
        let began = Instant::now();
        Arc::new(Connection { site, permit, proxied, progress: Notify::new() }).serve(ours).await;
        began.elapsed()
    }

    #[tokio::test(start_paused = true)]
    async fn a_slow_sender_and_a_slow_reader_are_dropped() {
        assert_eq!(lifetime("").await, limits::SENDING);
        assert_eq!(lifetime("GET / HT").await, limits::SENDING);
        assert_eq!(lifetime("GET /none HTTP/1.0\r\n\r\n").await, limits::STALL);
    }
}
