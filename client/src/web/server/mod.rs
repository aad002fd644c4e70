//! The HTTP side of `craps gateway --web`. It reaches the Craps server as any client does.
//!
//! It has a runtime of its own, so that a crowd of viewers does not delay an ssh guest.

mod asker;
mod budget;
mod cache;
mod connection;
mod follower;
mod limits;
mod lists;
mod live;
mod matches;
mod response;
mod route;
mod shown_match;
mod site;
mod trouble;

use std::{
    io,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

pub(crate) use asker::Upstream;
use craps_server::internal::Admission;
pub(crate) use site::Settings;
use tokio::{
    net::TcpListener,
    runtime::{Builder, Runtime},
};

/// Serves until it is dropped.
pub(crate) struct WebServer(Option<Runtime>);

impl WebServer {
    pub(crate) fn start(listener: TcpListener, settings: Settings) -> io::Result<Self> {
        let listener = listener.into_std()?;
        let mut builder = Builder::new_multi_thread();
        builder.worker_threads(1).max_blocking_threads(limits::RENDERING).thread_name("web");
        let runtime = builder.enable_all().build()?;
        let listener = {
            let _inside = runtime.enter();
            TcpListener::from_std(listener)
        };
        let site = site::Website::new(settings);
        let served = listener.map(|it| drop(runtime.spawn(connection::accept(it, site))));
        let server = Self(Some(runtime));
        served.map(|()| server)
    }
}

impl Drop for WebServer {
    fn drop(&mut self) {
        // Just dropping it would wait, which is not allowed inside another runtime.
        if let Some(runtime) = self.0.take() {
            runtime.shutdown_background();
        }
    }
}

/// Counts up to `most` of something that takes `files` each, and up to `per_address` for one address.
fn admission(most: usize, per_address: usize, files: usize) -> Arc<Admission> {
    let mut config = craps_server::Config::new("");
    (config.max_connections, config.max_per_address) = (most, per_address);
    Arc::new(Admission::new(&config, files))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
