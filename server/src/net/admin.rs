//! The loopback port at which `craps-server admin` reaches a running server.
//!
//! It is apart from the guests' port, so neither a password nor a full server keeps the host out.
//! The server sends a line with its run's id, gets an [`Order`], and answers, each as JSON.

use std::{
    fs, io,
    net::{Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use craps_protocol::{Code, Refusal, Token, TokenHash, limits, private_files::Draft};
use serde::{Deserialize, Serialize};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
    sync::oneshot,
    time::{sleep, timeout},
};

use super::{listen, shared_state::Shared};
use crate::{
    core::{AdminAction, AdminResult},
    driver::DriverInput,
};

/// How long an order may take to arrive, and how long to be carried out and answered.
const ORDERING: Duration = Duration::from_secs(5);
pub(crate) const ANSWERING: Duration = Duration::from_secs(15);

/// What a running server keeps in its folder. Being able to read it is the host's authority.
#[derive(Serialize, Deserialize)]
pub(crate) struct AdminFile {
    pub port: u16,
    /// Tells this run of the server from whatever has the port after a crash.
    pub run: u64,
    pub token: Token,
}

impl AdminFile {
    pub(crate) fn path_in(folder: &Path) -> PathBuf {
        folder.join("admin.json")
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Order {
    pub token: Token,
    pub action: AdminAction,
}

pub(crate) struct AdminPort {
    listener: TcpListener,
    file: PathBuf,
    run: u64,
    token: TokenHash,
}

impl AdminPort {
    pub(crate) fn open(folder: &Path) -> io::Result<Self> {
        let listener = listen::bind(SocketAddr::from((Ipv4Addr::LOCALHOST, 0)), None)?;
        let (port, file) = (listener.local_addr()?.port(), AdminFile::path_in(folder));
        let saved = AdminFile { port, run: rand::random(), token: Token::random(&mut rand::rng()) };
        let draft = Draft::beside(&file)?;
        io::Write::write_all(&mut draft.file(), &serde_json::to_vec(&saved)?)?;
        draft.replace(&file)?;
        Ok(Self { listener, file, run: saved.run, token: saved.token.hash() })
    }

    /// Takes orders for ever.
    pub(crate) async fn serve(self, shared: Arc<Shared>) {
        let serve = |socket| take_order(socket, self.run, self.token, Arc::clone(&shared));
        listen::serve_few(&self.listener, ANSWERING, serve).await;
    }
}

impl Drop for AdminPort {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.file);
    }
}

async fn take_order(
    mut socket: TcpStream,
    run: u64,
    token: TokenHash,
    shared: Arc<Shared>,
) -> io::Result<()> {
    socket.write_all(format!("{run}\n").as_bytes()).await?;
    let mut line = Vec::new();
    let mut reader = BufReader::new((&mut socket).take(limits::REQUEST_FRAME as u64));
    timeout(ORDERING, reader.read_until(b'\n', &mut line)).await??;
    let answer = match serde_json::from_slice::<Order>(&line) {
        // Hashes are compared, so the time that it takes says nothing of the token.
        Ok(order) if order.token.hash() == token => carry_out(order.action, &shared).await,
        _ => {
            tracing::warn!("refused an order that was unreadable or had the wrong token");
            // The wait keeps one of the few places, so many connections guess hardly faster.
            sleep(limits::FIRST_PENALTY).await;
            Err(Refusal::new(
                Code::WrongPassword,
                "The server does not accept that order or its token.",
            ))
        }
    };
    socket.write_all(&serde_json::to_vec(&answer)?).await?;
    socket.shutdown().await
}

async fn carry_out(mut action: AdminAction, shared: &Shared) -> AdminResult {
    match &mut action {
        AdminAction::Void(ids) => {
            for id in ids.iter_mut() {
                *id = counted_match(id.clone(), shared).await?;
            }
            ids.sort();
            ids.dedup();
        }
        AdminAction::VoidPlayer(name) => {
            let asked = name.clone();
            if shared.search(move |reader| reader.has_results(&asked)).await? != Some(true) {
                let why = format!("Nobody called {name} has a match in the standings.");
                return Err(Refusal::new(Code::NoPerson, why));
            }
        }
        _ => {}
    }
    let (answer, answered) = oneshot::channel();
    let _ = shared.driver.send(DriverInput::Admin(Box::new(action), answer)).await;
    let stopped = |_| Refusal::new(Code::StoreFault, "The server stopped before it could answer.");
    answered.await.map_err(stopped)?
}

/// The whole id of the one match that starts with `start`, if it is in the standings.
async fn counted_match(start: String, shared: &Shared) -> Result<String, Refusal> {
    let found = shared.search(move |reader| {
        Ok(match reader.find(&start)?[..] {
            [id] if reader.counts(id)? => Ok(id.to_string()),
            [id] => Err(format!(
                "Match {id} is not in the standings: it is unfinished, abandoned or void, or had practice dice."
            )),
            [] => Err(format!("No public match has an id that starts with {start}.")),
            _ => Err(format!("More than one match starts with {start}. Give more of its id.")),
        })
    });
    let found = found.await?.unwrap_or_else(|| Err("This server keeps no matches.".to_owned()));
    found.map_err(|why| Refusal::new(Code::NoMatch, why))
}
