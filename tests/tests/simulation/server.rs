//! Runs the real `Core`, with simulated I/O in place of its driver, store and connections.

use craps_server::internal::Origin;
use std::{collections::BTreeSet, time::Duration};

use craps_protocol::{
    Reply, Request, Rules, Time,
    wire::{Message, Version},
};
use craps_server::internal::{Caps, CatchUp, Change, Core, Delivery, Mode, Now, Peer};

use crate::{
    disk::Disk,
    network::LinkId,
    plan::CLOCK,
    world::{Happening, World},
};

#[derive(Default)]
pub struct Server {
    pub disk: Disk,
    /// Until then, every commit fails and is tried again.
    pub disk_fails_until: Duration,
    /// Until then, it does nothing at all.
    pub stalled_until: Duration,
    /// Nothing while it is down.
    core: Option<Core>,
    boots: u64,
    committing: Option<Vec<Change>>,
    links: BTreeSet<LinkId>,
}

impl Server {
    pub fn is_up(&self) -> bool {
        self.core.is_some()
    }

    pub fn deadline(&self) -> Option<Duration> {
        Some(self.core.as_ref()?.next_deadline()?.max(self.stalled_until))
    }
}

impl World {
    pub fn boot(&mut self) {
        let mut rules = Rules::default();
        (rules.clock, rules.grace) = (CLOCK.as_secs() as u32, CLOCK.as_secs() as u32);
        let (mode, stored) = (Mode::Server { max_tables: 100 }, self.server.disk.recover());
        self.server.boots += 1;
        let rng = self.rng_for(usize::MAX, self.server.boots);
        let mut core = Core::new(mode, rules, rng, stored, self.clock());
        core.restrict(Caps::default(), self.server.disk.claims.clone(), Vec::new());
        let stored = &self.server.disk.tournaments;
        core.resume_tournaments(stored.clone(), stored.iter().map(|it| it.heading.id).collect());
        self.server.core = Some(core);
        self.referee.lobby.booted(&self.server.disk);
        self.in_core(|_, _| {});
    }

    /// With `last_commit_lands`, the commit under way reaches the disk though nobody hears of it.
    /// Returns the links that were open.
    pub fn crash_server(&mut self, last_commit_lands: bool) -> BTreeSet<LinkId> {
        self.server.core = None;
        if last_commit_lands {
            self.write_commit();
        }
        self.server.committing = None;
        std::mem::take(&mut self.server.links)
    }

    pub fn admit(&mut self, link: LinkId) {
        self.server.links.insert(link);
        self.in_core(|core, _| core.arrive(Peer(link as u64), Version::NEWEST, Origin::InProcess));
    }

    pub fn server_receives(&mut self, link: LinkId, request: Option<Request>) {
        let peer = Peer(link as u64);
        match request {
            _ if !self.server.links.contains(&link) => {}
            Some(request) => self.in_core(|core, now| core.receive(peer, request, now)),
            None => {
                self.server.links.remove(&link);
                self.in_core(|core, now| core.depart(peer, now));
            }
        }
    }

    pub fn ring_alarm(&mut self) {
        self.in_core(Core::tick);
    }

    pub fn finish_commit(&mut self, boot: u64) {
        match self.server.disk_fails_until.checked_sub(self.now) {
            _ if boot != self.server.boots || !self.server.is_up() => {}
            Some(wait) if !wait.is_zero() => self.after(wait, Happening::Committed(boot)),
            _ => {
                self.write_commit();
                self.in_core(|core, now| core.committed(false, now));
            }
        }
    }

    fn write_commit(&mut self) {
        for change in self.server.committing.take().into_iter().flatten() {
            self.server.disk.write(change);
        }
    }

    /// Lets the core act, starts its next commit, and sends what it has released.
    fn in_core(&mut self, act: impl FnOnce(&mut Core, Now)) {
        let now = self.clock();
        let Some(core) = &mut self.server.core else { return };
        act(core, now);
        let changes = core.take_changes(now);
        let deliveries: Vec<_> = core.deliveries().collect();
        if let Some(changes) = changes {
            changes.iter().for_each(|change| self.referee.decided(change, &self.clients));
            self.server.committing = Some(changes);
            let wait = self.up_to(self.plan.commit);
            self.after(wait, Happening::Committed(self.server.boots));
        }
        for (Peer(link), delivery) in deliveries {
            self.deliver(link as LinkId, delivery);
        }
    }

    fn deliver(&mut self, link: LinkId, delivery: Delivery) {
        match delivery {
            Delivery::Frame(frame) => {
                self.send_to_client(link, Some(Reply::decode(&frame[4..]).unwrap()));
            }
            Delivery::Refusal(why) => self.send_to_client(link, Some(Reply::Refused(*why))),
            Delivery::CatchUp(replay) => self.replay(link, *replay),
            Delivery::Hangup => {
                self.send_to_client(link, None);
                self.after(Duration::ZERO, Happening::ToServer(link, None));
            }
            unasked => panic!("{unasked:?}"),
        }
    }

    fn replay(&mut self, link: LinkId, replay: CatchUp) {
        let mut rest = Some(replay);
        while let Some(replay) = rest
            && let Some(page) = self.server.disk.page(replay.from)
        {
            let events;
            (events, rest) = replay.turn(page);
            for event in events {
                self.send_to_client(link, Some(Reply::Event(event)));
            }
        }
    }

    fn clock(&self) -> Now {
        Now { elapsed: self.now, time: Time::from_millis(self.now.as_millis() as i64).unwrap() }
    }
}
