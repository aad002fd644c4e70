//! A relay that speaks bore 0.6's protocol on loopback, and can be cut.

use std::{
    collections::HashMap,
    io::{self, Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use serde_json::{Value, json};

const CHALLENGE: &str = "6f1c0a52-3b7e-4d19-9a40-c2d85e7b1f03";
/// What Python's `hmac` makes of that challenge and [`MockRelay::SECRET`].
const ANSWER: &str = "0eb6e8473eaa17bd5a2829f524e2ebea1dea8a7dc6b1ac37b50915291f0b11db";

/// Its ports stay bound through a cut, so that no other test can take them.
pub struct MockRelay {
    /// For `--relay`.
    pub address: String,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    needs_secret: bool,
    down: bool,
    /// A public port that someone else has.
    taken: Option<u16>,
    ports: Vec<u16>,
    /// The control connection of each open port.
    tunnels: HashMap<u16, TcpStream>,
    waiting: HashMap<String, TcpStream>,
    sockets: Vec<TcpStream>,
}

impl MockRelay {
    pub const SECRET: &str = "snake eyes";

    pub fn start(needs_secret: bool) -> Self {
        let state = Arc::new(Mutex::new(State { needs_secret, ..State::default() }));
        Self { address: format!("127.0.0.1:{}", listen(&state, client)), state }
    }

    /// Closes every connection, and each new one until [`Self::restart`].
    pub fn kill(&self) {
        let mut state = self.state.lock().unwrap();
        state.down = true;
        state.tunnels.clear();
        for socket in state.sockets.drain(..) {
            let _ = socket.shutdown(Shutdown::Both);
        }
    }

    /// With `taken` in someone else's hands.
    pub fn restart(&self, taken: Option<u16>) {
        let mut state = self.state.lock().unwrap();
        (state.down, state.taken) = (false, taken);
    }
}

type Shared = Arc<Mutex<State>>;

fn listen(state: &Shared, serve: fn(TcpStream, &Shared) -> io::Result<()>) -> u16 {
    let (listener, state) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::clone(state));
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        for socket in listener.incoming().flatten() {
            let mut locked = state.lock().unwrap();
            if !locked.down {
                let _ = socket.set_nodelay(true);
                locked.sockets.push(socket.try_clone().unwrap());
                let state = Arc::clone(&state);
                thread::spawn(move || {
                    let copy = socket.try_clone()?;
                    serve(socket, &state).or_else(|_| copy.shutdown(Shutdown::Both))
                });
            }
        }
    });
    port
}

fn guest(socket: TcpStream, state: &Shared) -> io::Result<()> {
    let (port, id) = (socket.local_addr()?.port(), socket.peer_addr()?.to_string());
    let mut state = state.lock().unwrap();
    send(state.tunnels.get(&port).ok_or(io::ErrorKind::NotConnected)?, &json!({"Connection": id}))?;
    state.waiting.insert(id, socket);
    Ok(())
}

fn client(socket: TcpStream, state: &Shared) -> io::Result<()> {
    if state.lock().unwrap().needs_secret {
        send(&socket, &json!({"Challenge": CHALLENGE}))?;
        if receive(&socket)?["Authenticate"] != ANSWER {
            return send(&socket, &json!({"Error": "invalid secret"}));
        }
    }
    let request = receive(&socket)?;
    let mut locked = state.lock().unwrap();
    if let Some(id) = request["Accept"].as_str() {
        let guest = locked.waiting.remove(id).ok_or(io::ErrorKind::NotFound)?;
        for (mut from, mut to) in [(guest.try_clone()?, socket.try_clone()?), (socket, guest)] {
            thread::spawn(move || {
                let _ = io::copy(&mut from, &mut to);
                to.shutdown(Shutdown::Write)
            });
        }
        return Ok(());
    }
    let port = match request["Hello"].as_u64().unwrap() as u16 {
        0 => listen(state, guest),
        port if locked.taken == Some(port) || !locked.ports.contains(&port) => {
            return send(&socket, &json!({"Error": "port already in use"}));
        }
        port => port,
    };
    locked.ports.push(port);
    locked.tunnels.insert(port, socket.try_clone()?);
    send(&socket, &json!({"Hello": port}))?;
    drop(locked);
    loop {
        send(&socket, &json!("Heartbeat"))?;
        thread::sleep(Duration::from_millis(500));
    }
}

fn send(mut socket: &TcpStream, message: &Value) -> io::Result<()> {
    socket.write_all(format!("{message}\0").as_bytes())
}

/// Reads a byte at a time, since a guest's bytes may follow. Like bore, it waits three seconds.
fn receive(mut socket: &TcpStream) -> io::Result<Value> {
    socket.set_read_timeout(Some(Duration::from_secs(3)))?;
    let (mut message, mut byte) = (Vec::new(), [0]);
    while socket.read_exact(&mut byte).map(|()| byte != [0])? {
        message.extend(byte);
    }
    socket.set_read_timeout(None)?;
    Ok(serde_json::from_slice(&message)?)
}
