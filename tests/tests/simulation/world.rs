//! The simulated clock: takes what happens next, and jumps to it.

use std::{collections::BTreeMap, time::Duration};

use craps::internal::Prompt;
use craps_protocol::{Event, Reply, Request, limits::TOURNAMENT_IDLE, tournament::Tournament};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::{
    client::Client,
    faults::Fault,
    lobby_referee::Tally,
    network::{Link, LinkId},
    plan::Plan,
    referee::Referee,
    server::Server,
};

/// How long after the last fault every table must have closed.
const PATIENCE: Duration = Duration::from_secs(3600);

pub enum Happening {
    Boot,
    /// The commit of this boot is done.
    Committed(u64),
    Start(usize),
    Dial(usize),
    /// A deadline of this client's session has come.
    ClientTimer(usize),
    Decide(usize, Prompt),
    /// A person may do something unprompted.
    Whim(usize),
    /// A message arrives or, without one, the end of the connection.
    ToServer(LinkId, Option<Request>),
    ToClient(LinkId, Option<Reply>),
}

pub struct World {
    pub plan: Plan,
    pub rng: StdRng,
    pub now: Duration,
    pub server: Server,
    /// For each table in turn: its owner, their guest and a watcher. Or else the lobby's people.
    pub clients: Vec<Client>,
    pub links: Vec<Link>,
    pub referee: Referee,
    pub faults: Vec<Fault>,
    /// How often a client stopped dialling because the grace time had passed.
    pub gave_up: usize,
    /// By time, and then in the order of being planned.
    agenda: BTreeMap<(Duration, u64), Happening>,
    planned: u64,
}

/// What a run that passed every check leaves behind.
pub struct Run {
    pub records: Vec<Vec<Event>>,
    pub faults: Vec<Fault>,
    /// How often a client stopped dialling because the grace time had passed.
    pub gave_up: usize,
    pub lobby: Tally,
    pub tournaments: Vec<Tournament>,
}

impl World {
    /// Plays a plan until every table has closed. Panics as soon as a promise is broken.
    pub fn run(plan: Plan) -> Run {
        let mut world = Self {
            rng: StdRng::seed_from_u64(!plan.seed),
            now: Duration::ZERO,
            server: Server::default(),
            clients: (0..3 * plan.tables.len()).map(|index| Client::new(index, &plan)).collect(),
            links: Vec::new(),
            referee: Referee::default(),
            faults: Vec::new(),
            gave_up: 0,
            agenda: BTreeMap::new(),
            planned: 0,
            plan,
        };
        world.boot();
        for owner in (0..world.clients.len()).step_by(3) {
            world.after(Duration::ZERO, Happening::Start(owner));
        }
        for (index, moves) in world.plan.people.clone().into_iter().enumerate() {
            world.clients.push(Client::in_lobby(index, moves, None));
            world.after(Duration::ZERO, Happening::Start(index));
            world.after(Duration::ZERO, Happening::Whim(index));
        }
        let tournament = world.plan.tournament.clone();
        for (index, &(comes, desertion)) in tournament.iter().flat_map(|it| &it.people).enumerate()
        {
            world.clients.push(Client::in_lobby(index, 0, desertion));
            world.after(comes, Happening::Start(index));
            world.after(comes, Happening::Whim(index));
        }
        // A tournament that has lost its players takes this long to be cancelled.
        let idling = if tournament.is_some() { TOURNAMENT_IDLE } else { Duration::ZERO };
        while world.step() {
            assert!(
                world.now < world.plan.heals_at + PATIENCE + idling,
                "a match never ends, or someone is stranded"
            );
            world.maybe_strike();
        }
        world.referee.all_is_over(&world.server.disk, &world.clients);
        if tournament.is_some() {
            let was_calm = world.faults.is_empty();
            world.referee.tournament.all_is_over(&world.server.disk, &world.clients, was_calm);
        }
        Run {
            records: world.server.disk.records().cloned().collect(),
            faults: world.faults,
            gave_up: world.gave_up,
            lobby: world.referee.lobby.tally,
            tournaments: world.server.disk.tournaments,
        }
    }

    /// False once nothing is left to happen.
    fn step(&mut self) -> bool {
        let alarm = self.server.deadline().map(|due| self.now.max(due + self.plan.alarm_lag));
        let next =
            self.agenda.first_entry().filter(|next| alarm.is_none_or(|at| next.key().0 < at));
        match (next, alarm) {
            (Some(next), _) => {
                let happening;
                ((self.now, _), happening) = next.remove_entry();
                self.happen(happening);
            }
            (None, Some(alarm)) => {
                self.now = alarm;
                self.ring_alarm();
            }
            (None, None) => return false,
        }
        true
    }

    fn happen(&mut self, happening: Happening) {
        match happening {
            Happening::Boot
            | Happening::Committed(_)
            | Happening::Start(_)
            | Happening::Dial(_)
            | Happening::ToServer(..)
                if self.now < self.server.stalled_until =>
            {
                self.after(self.server.stalled_until - self.now, happening);
            }
            Happening::Boot => self.boot(),
            Happening::Committed(boot) => self.finish_commit(boot),
            Happening::Start(client) => self.start(client),
            Happening::Dial(client) => self.dial(client),
            Happening::ClientTimer(client) => self.ring_timer(client),
            Happening::Whim(client) => match self.plan.tournament.clone() {
                Some(plan) => self.follow_tournament(client, &plan),
                None => self.follow_whim(client),
            },
            Happening::Decide(client, prompt) => self.decide(client, prompt),
            Happening::ToServer(link, Some(_)) | Happening::ToClient(link, Some(_))
                if self.links[link].is_cut => {}
            Happening::ToServer(link, request) => self.server_receives(link, request),
            Happening::ToClient(link, reply) => self.client_receives(link, reply),
        }
    }

    pub fn after(&mut self, wait: Duration, happening: Happening) {
        self.planned += 1;
        self.agenda.insert((self.now + wait, self.planned), happening);
    }

    pub fn up_to(&mut self, most: Duration) -> Duration {
        most.mul_f64(self.rng.random())
    }

    /// Randomness for one run of one program, apart from the world's, so that a fault during a
    /// match does not change that match's secrets.
    pub fn rng_for(&self, program: usize, life: u64) -> StdRng {
        let mut seed = [0; 32];
        seed[..24].copy_from_slice(
            [self.plan.seed, program as u64, life].map(u64::to_be_bytes).as_flattened(),
        );
        StdRng::from_seed(seed)
    }
}
