//! Tells each peer things in a form that its protocol version has.

use craps_protocol::{
    Chat, Code, Name, Refusal, Reply,
    wire::{Message, Version},
};

use super::{Delivery, Outbox, Peer, Peers};

impl Outbox {
    /// Sends `reply` to each of `audience` whose protocol version has it.
    pub(crate) fn tell_if_decodable(
        &mut self,
        audience: impl Iterator<Item = Peer>,
        peers: &Peers,
        reply: &Reply,
    ) {
        let (frame, since) = (Delivery::of(reply), reply.since());
        for peer in
            audience.filter(|peer| peers.get(peer).is_some_and(|state| state.version >= since))
        {
            self.tell(peer, frame.clone());
        }
    }

    /// Refuses and hangs up. A code that is too new for `peer` becomes `BadRequest`, at which
    /// no client dials again.
    pub(crate) fn dismiss(&mut self, peer: Peer, peers: &Peers, mut why: Refusal) {
        let Some(state) = peers.get(&peer) else { return };
        if Reply::Refused(why.clone()).since() > state.version {
            why.code = Code::BadRequest;
        }
        self.refuse(peer, why);
        self.tell(peer, Delivery::Hangup);
    }

    /// Says `text` in the server's name. Protocol version 1 has only chat for that.
    pub(crate) fn notify(&mut self, peer: Peer, peers: &Peers, text: &str) {
        let (Some(state), Ok(text)) = (peers.get(&peer), text.parse()) else { return };
        let reply = match "Server".parse::<Name>() {
            Ok(name) if state.version < Version::V2 => Reply::Chat(Chat { seat: None, name, text }),
            _ => Reply::Notice(text),
        };
        self.tell(peer, Delivery::of(&reply));
    }
}
