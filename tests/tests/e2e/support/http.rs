//! A gateway's web pages, read over plain sockets.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    time::Instant,
};

use super::{PATIENCE, Program, Server, World, text};

/// A running `craps gateway --web`.
pub struct Web {
    pub program: Program,
    pub url: String,
    pub address: String,
    /// That of `url`, with a slash at each end.
    pub path: String,
}

/// A response whose body has not been read.
pub struct Response {
    pub status: u16,
    /// In lower case.
    pub headers: String,
    body: BufReader<TcpStream>,
}

impl World {
    /// Serves pages on a free port of 127.0.0.1, or the same one again.
    pub fn web(&self, server: &Server, args: &[&str]) -> Web {
        let usual = ["gateway", &server.invite, "--json", "--listen", "127.0.0.1:0", "--web", "0"];
        let mut program = self.craps("gateway", &[&usual, args].concat());
        let listening = program.event("listening");
        let url = text(&listening["web"]);
        let path = format!("/{}", url.splitn(4, '/').last().unwrap());
        Web { program, url, path, address: text(&listening["web_address"]) }
    }
}

impl Web {
    /// `page` is below the front page.
    pub fn get(&self, page: &str) -> Response {
        self.get_with(page, "")
    }

    /// Each of the `headers` ends its line. Version 1.0 keeps the body free of chunks.
    pub fn get_with(&self, page: &str, headers: &str) -> Response {
        send(&self.address, &format!("GET {}{page} HTTP/1.0\r\n{headers}\r\n", self.path))
    }

    /// Asks again until the page has `part`, since the gateway keeps each for a moment.
    pub fn until_page_has(&self, page: &str, part: &str) -> Response {
        let deadline = Instant::now() + PATIENCE;
        while !self.get(page).text().contains(part) {
            assert!(Instant::now() < deadline, "{page} never had {part:?}");
        }
        self.get(page)
    }
}

pub fn send(address: &str, request: &str) -> Response {
    let mut socket = TcpStream::connect(address).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket.write_all(request.as_bytes()).unwrap();
    let mut body = BufReader::new(socket);
    let headers = block(&mut body).to_lowercase();
    let status = headers.split(' ').nth(1).unwrap().parse().unwrap();
    Response { status, headers, body }
}

/// The lines up to an empty one.
fn block(from: &mut impl BufRead) -> String {
    let lines = from.lines().map(Result::unwrap).take_while(|line| !line.is_empty());
    lines.map(|line| line + "\n").collect()
}

impl Response {
    pub fn text(mut self) -> String {
        let mut text = String::new();
        self.body.read_to_string(&mut text).unwrap();
        text
    }

    /// Every server-sent event up to and with the first that `is_last`.
    pub fn events_until(&mut self, is_last: impl Fn(&str) -> bool) -> String {
        let (mut events, deadline) = (String::new(), Instant::now() + PATIENCE);
        loop {
            let event = block(&mut self.body);
            assert!(!event.is_empty() && Instant::now() < deadline, "no more came after {events}");
            events += &event;
            if is_last(&event) {
                return events;
            }
        }
    }

    pub fn until(&mut self, part: &str) -> String {
        self.events_until(|event| event.contains(part))
    }

    /// Until the page has the record's event `seq`.
    pub fn until_past(&mut self, seq: u64) -> String {
        let id = |event: &str| event.lines().next()?.strip_prefix("id: ")?.parse::<u64>().ok();
        self.events_until(|event| id(event) > Some(seq))
    }
}
