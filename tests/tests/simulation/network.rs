//! Connections like TCP's: in order and with delays, until they are cut.

use std::time::Duration;

use craps_protocol::{Reply, Request};

use crate::world::{Happening, World};

pub type LinkId = usize;

#[derive(Default)]
pub struct Link {
    pub client: usize,
    /// What is on its way over a cut link is lost.
    pub is_cut: bool,
    /// The answers sent over it, any of which may be sent again.
    pub answers: Vec<Request>,
    /// When the last message will arrive, at the server and at the client.
    busy_until: [Duration; 2],
}

impl World {
    pub fn connect(&mut self, client: usize) -> LinkId {
        self.links.push(Link { client, ..Link::default() });
        self.links.len() - 1
    }

    /// Without a request, closes the client's end.
    pub fn send_to_server(&mut self, link: LinkId, request: Option<Request>) {
        self.send(link, 0, Happening::ToServer(link, request));
    }

    /// Without a reply, closes the server's end.
    pub fn send_to_client(&mut self, link: LinkId, reply: Option<Reply>) {
        self.send(link, 1, Happening::ToClient(link, reply));
    }

    fn send(&mut self, link: LinkId, way: usize, arrival: Happening) {
        if !self.links[link].is_cut {
            let arrives = self.now + self.up_to(self.plan.latency);
            let busy_until = &mut self.links[link].busy_until[way];
            *busy_until = arrives.max(*busy_until);
            let wait = *busy_until - self.now;
            self.after(wait, arrival);
        }
    }

    /// Each end finds out by itself, within `silence`.
    pub fn cut(&mut self, link: LinkId, silence: Duration) {
        self.links[link].is_cut = true;
        for end in [Happening::ToServer(link, None), Happening::ToClient(link, None)] {
            let wait = self.up_to(silence);
            self.after(wait, end);
        }
    }
}
