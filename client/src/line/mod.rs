//! Line mode and JSON mode: commands come in as lines, and everything that happens goes out as one.

mod bell;
pub(crate) mod json;
mod lobby;
mod plain;
mod plain_casino;
pub(crate) mod shared_screen;
mod table;
pub(crate) mod tournament_json;

use craps_protocol::{ClaimCode, Invite, ListedTable, Name, Password, TableId};
pub(crate) use table::json_seat::{JsonSeat, Obeyed};
use tokio_util::sync::CancellationToken;

use crate::{
    connection::Query,
    environment::{Environment, Lines, PasswordPrompt},
    failure::{Exit, Failure, Kind},
    lobby_client::{self, Leaving, LobbyClient, LobbyFrontend, Offer},
    plan::{self, Frontend, Plan, User, first_visit::FirstVisit},
    table_client::TableCommand,
    text::{lists, lobby_command, notices},
};

struct LineFrontend<'a> {
    env: &'a Environment,
    lines: Lines,
    password: PasswordPrompt<'a>,
    interrupted: CancellationToken,
    is_auto: bool,
    memory: lobby::Memory,
    /// The server in whose lobby a tournament needs the user after their table.
    leads_to: Option<Invite>,
}

/// Goes to a table, and stays until the visit is over.
pub(crate) async fn run(plan: Plan, user: User, env: &Environment) -> Result<(), Failure> {
    LineFrontend::new(&user, env)?.offer_and_visit(plan, user).await.or_else(Exit::into_result)
}

/// Enters a lobby, and comes back to it after each table.
pub(crate) async fn run_lobby(
    server: &Invite,
    mut user: User,
    env: &Environment,
) -> Result<(), Failure> {
    let mut frontend = LineFrontend::new(&user, env)?;
    let staying = async {
        frontend.on_first_visit(server, &mut user).await?;
        lobby_client::stay(&mut frontend, server, user).await
    };
    staying.await.or_else(Exit::into_result)
}

impl Frontend for LineFrontend<'_> {
    async fn show_table(&mut self, plan: &Plan, user: &User) -> Result<(), Exit> {
        self.leads_to =
            table::visit(plan, user, self.env, &mut self.lines, &self.interrupted).await?;
        Ok(())
    }

    async fn offer_to_watch(&mut self, table: &Invite, why: Failure) -> Result<bool, Exit> {
        if !self.env.can_ask() {
            let which = match self.env.guest() {
                Some(_) => table.table.map(|id| id.to_string()).unwrap_or_default(),
                None => table.quoted(),
            };
            let advice =
                format!("{why} To watch, run: {}", self.env.command(&format!("watch {which}")));
            return Err(Failure::new(why.kind, advice).into());
        }
        self.confirm(&notices::watch_instead(&why)).await
    }

    async fn choose_table(
        &mut self,
        server: &Invite,
        user: &User,
        why: Failure,
    ) -> Result<Option<Plan>, Exit> {
        // A list that is printed once cannot wait for a table to open.
        if why.kind != Kind::Ambiguous {
            return Err(why.into());
        }
        let listing =
            async { Query::open(server, user.password.clone(), &user.data).await?.tables().await };
        let tables =
            self.interrupted.run_until_cancelled(listing).await.ok_or(Exit::Interrupted)??;
        print_tables(&tables, self.env)?;
        if !self.env.can_ask() {
            return Err(why.into());
        }
        let mut server = server.clone();
        server.table = self.pick(&tables).await?;
        Ok(server.table.is_some().then_some(Plan::Watch(server)))
    }

    async fn ask_password(&mut self, why: Failure) -> Result<Password, Exit> {
        Ok(self.password.ask(why, &mut self.lines).await?)
    }
}

impl LobbyFrontend for LineFrontend<'_> {
    async fn enter(
        &mut self,
        server: &Invite,
        user: &mut User,
    ) -> Result<Option<LobbyClient>, Exit> {
        self.get_in(user, async |user| LobbyClient::enter(server, user).await).await.map(Some)
    }

    async fn show_lobby(&mut self, client: LobbyClient, user: &User) -> Result<Leaving, Exit> {
        let staying = lobby::stay(client, user, self.env, &mut self.lines, &mut self.memory);
        Ok(self.interrupted.run_until_cancelled(staying).await.ok_or(Exit::Interrupted)??)
    }

    fn come_back(&mut self, failure: Option<Failure>) -> Result<bool, Failure> {
        failure.map_or(Ok(()), |why| refuse(&why, self.env))?;
        Ok(!self.interrupted.is_cancelled() && (self.is_auto || !self.lines.has_ended()))
    }
}

impl<'a> LineFrontend<'a> {
    fn new(user: &User, env: &'a Environment) -> Result<Self, Failure> {
        Ok(Self {
            env,
            lines: Lines::new(env.terminal.clone()),
            password: PasswordPrompt::new(env, user.password.as_ref()),
            interrupted: env.catch_interrupts()?,
            is_auto: user.auto.is_some(),
            memory: lobby::Memory::default(),
            leads_to: None,
        })
    }

    async fn offer_and_visit(&mut self, mut plan: Plan, mut user: User) -> Result<(), Exit> {
        if self.env.can_ask() && user.auto.is_none() {
            let look = async |user: &User| {
                Offer::instead_of(&plan, user.password.clone(), &user.data).await
            };
            if let Some(offer) = self.get_in(&mut user, look).await? {
                user.reached = Some(offer.key);
                if self.confirm(&offer.question).await? {
                    plan = offer.plan;
                }
            }
        }
        if let Plan::Join { server, .. } = &plan {
            self.on_first_visit(server, &mut user).await?;
        }
        plan::visit(self, plan, user.clone()).await?;
        match self.leads_to.take() {
            Some(server) if !user.lobby_follows && self.come_back(None)? => {
                user.reached = server.key;
                Box::pin(lobby_client::stay(self, &server, user)).await
            }
            _ => Ok(()),
        }
    }

    /// On a person's first visit to `server`, makes a name their own.
    async fn on_first_visit(&mut self, server: &Invite, user: &mut User) -> Result<(), Exit> {
        let env = self.env;
        if !FirstVisit::may_be(server, user, env) {
            return Ok(());
        }
        let address = env.guest().map_or(&server.address, |guest| &guest.invite.address);
        env.print(format!("Connecting to {address}, where you have no name yet."))?;
        let look = async |user: &User| FirstVisit::at(server, user.password.clone(), user).await;
        let Some(first) = self.get_in(user, look).await? else { return Ok(()) };
        user.reached = Some(first.key);
        let named = match first.offer(user, false) {
            None => self.get_in(user, async |user| Ok(first.claim_unasked(user).await)).await?,
            Some(offer) => loop {
                let typed =
                    self.ask(&format!("Your name on this server? (Enter for {offer})")).await?;
                if self.lines.has_ended() {
                    return Err(Exit::Interrupted);
                }
                let claim = async |user: &User| {
                    let name = if typed.is_empty() {
                        offer.clone()
                    } else {
                        lobby_command::own_name(&typed)?
                    };
                    first.claim(&name, None, user).await
                };
                match self.get_in(user, claim).await {
                    Err(Exit::Failed(why)) => refuse(&why, env)?,
                    named => break Some(named?),
                }
            },
        };
        Ok(env.print_all(named.map(|named| named.give_to(user)))?)
    }

    /// Runs `attempt` until the server takes the user's password.
    async fn get_in<T>(
        &mut self,
        user: &mut User,
        attempt: impl AsyncFn(&User) -> Result<T, Failure>,
    ) -> Result<T, Exit> {
        loop {
            let may_quit = self.env.can_ask();
            let tried = tokio::select! {
                tried = self.interrupted.run_until_cancelled(attempt(user)) => tried,
                true = is_quit(&mut self.lines), if may_quit => None,
            };
            match tried.ok_or(Exit::Interrupted)? {
                Err(why) if why.wants_password() => {
                    user.password = Some(self.ask_password(why).await?)
                }
                done => return Ok(done?),
            }
        }
    }

    async fn confirm(&mut self, question: &str) -> Result<bool, Exit> {
        Ok(TableCommand::parse(&self.ask(&plain::yes_or_no(question)).await?).yes_or_no()
            == Some(true))
    }

    /// At the end of the input, the answer is empty.
    async fn ask(&mut self, question: &str) -> Result<String, Exit> {
        self.env.print(question)?;
        let line = self.interrupted.run_until_cancelled(self.lines.next()).await;
        Ok(line.ok_or(Exit::Interrupted)?.unwrap_or_default())
    }

    async fn pick(&mut self, tables: &[ListedTable]) -> Result<Option<TableId>, Exit> {
        loop {
            let question = "Which table? (its id, or the start of that; Enter for none)";
            let typed = self.ask(question).await?.to_ascii_uppercase();
            let mut meant =
                tables.iter().map(|row| row.table).filter(|id| id.as_str().starts_with(&typed));
            match (meant.next(), meant.next()) {
                _ if typed.is_empty() || typed == "QUIT" => return Ok(None),
                (Some(only), None) => return Ok(Some(only)),
                (Some(_), _) => self.env.print("More than one table starts that way.")?,
                (None, _) => self.env.print("No table in the list starts that way.")?,
            }
        }
    }
}

/// Waits for a line, and leaves it to be read.
async fn is_quit(lines: &mut Lines) -> bool {
    lines.peek().await.as_ref().is_ok_and(|line| TableCommand::parse(line) == TableCommand::Quit)
}

/// Says why a line changed nothing.
fn refuse(why: &Failure, env: &Environment) -> Result<(), Failure> {
    env.print(if env.flags.json { json::error(why) } else { why.to_string() })
}

fn print_help(
    lines: &[impl AsRef<str> + serde::Serialize],
    env: &Environment,
) -> Result<(), Failure> {
    match env.flags.json {
        true => env.print(json::help(lines)),
        false => env.print_all(lines),
    }
}

pub(crate) fn print_claim(name: &Name, code: &ClaimCode, env: &Environment) -> Result<(), Failure> {
    if env.flags.json {
        env.print(json::object(
            "claimed",
            serde_json::json!({"name": name, "code": code.to_string()}),
        ))
    } else {
        env.print_all(crate::text::lobby::claimed(name, code))
    }
}

pub(crate) fn print_tables(rows: &[ListedTable], env: &Environment) -> Result<(), Failure> {
    if env.flags.json {
        env.print_all(rows.iter().map(|row| json::table_row(row, None, false)))
    } else {
        env.print_all(lists::tables(rows, &[], &[], str::to_owned))
    }
}
