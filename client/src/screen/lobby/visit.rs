//! The screen's part in entering the lobby, and in going from there to a table and back.

use craps_protocol::{Invite, Password};

use super::{
    Lobby, Mode, Purpose,
    event_loop::{self, End, FirstPage},
};
use crate::{
    failure::{Exit, Failure},
    lobby_client::{self, Leaving, LobbyClient, LobbyFrontend, LobbyUpdate},
    plan::{Frontend, Plan, User},
    screen::{
        canvas::theme,
        dialogs::{name_form::on_first_visit, queries::ask_server},
        display::Screen,
        table::{self, Table},
    },
};

struct Visit<'a> {
    screen: &'a mut Screen,
    page: Lobby,
    first: Option<FirstPage>,
    /// After a claim the old connection stays until the new one is in, so we are never absent.
    before_claim: Option<LobbyClient>,
    /// What the screen had to say of the last match, as we left for a table.
    farewell: Vec<String>,
}

pub(crate) async fn run(
    screen: &mut Screen,
    server: &Invite,
    mut user: User,
    purpose: Purpose,
) -> Result<(), Exit> {
    if purpose == Purpose::Play && !on_first_visit(screen, server, &mut user, true).await? {
        return Ok(());
    }
    stay(screen, server, user, purpose, None).await
}

/// Goes on from a table that the user did not reach from the lobby, since a tournament needs them there.
pub(crate) async fn run_after(
    screen: &mut Screen,
    mut table: Box<Table>,
    mut user: User,
) -> Result<(), Exit> {
    let Some(mut server) = table.server().cloned().filter(|_| !user.lobby_follows) else {
        return table::show_closed(screen, &mut table).await;
    };
    (server.table, user.reached) = (None, server.key);
    stay(screen, &server, user, Purpose::Play, Some(FirstPage::ClosedTable(table))).await
}

async fn stay(
    screen: &mut Screen,
    server: &Invite,
    mut user: User,
    purpose: Purpose,
    first: Option<FirstPage>,
) -> Result<(), Exit> {
    let guest = screen.env.guest();
    let address = guest.map_or(&server.address, |guest| &guest.invite.address);
    let mut page = Lobby::new(address.clone(), purpose);
    page.answers = screen.answers.clone();
    for notice in guest.iter().flat_map(|guest| guest.notices()) {
        page.chat.add(notice, theme::STRONG);
    }
    if let Some(news) = user.news.take() {
        page.chat.add(news, theme::STRONG);
        page.chat.add("Type name NEW to change it, or k for its code.".to_owned(), theme::STRONG);
    }
    let mut visit = Visit { screen, page, first, before_claim: None, farewell: Vec::new() };
    lobby_client::stay(&mut visit, server, user).await
}

impl LobbyFrontend for Visit<'_> {
    async fn enter(
        &mut self,
        server: &Invite,
        user: &mut User,
    ) -> Result<Option<LobbyClient>, Exit> {
        let Self { screen, page, first, .. } = self;
        // Whoever still looks at a closed table is in the lobby already, and can be challenged.
        if let Some(FirstPage::ClosedTable(table)) = first {
            tokio::select! {
                Ok(client) = arrive(server, user, page) => return Ok(Some(client)),
                seen = table::show_closed(screen, table) => seen?,
            }
            *first = None;
        }
        let entrant = user.clone();
        let ask =
            async |password| arrive(server, &User { password, ..entrant.clone() }, page).await;
        let entered = ask_server(screen, server, &mut user.password, ask).await;
        // A claim's code is shown after the old connection has gone, which ends its challenges.
        self.before_claim = None;
        if let (Some(FirstPage::Claimed(claimed)), Ok(None) | Err(Exit::Failed(_))) =
            (&*first, &entered)
        {
            screen.until_a_key(claimed).await?;
        }
        entered
    }

    async fn show_lobby(&mut self, mut client: LobbyClient, user: &User) -> Result<Leaving, Exit> {
        let Self { screen, page, first, .. } = self;
        // Someone may have been muted at the table.
        page.chat.remove_chat(|speaker| client.mutes.has(speaker));
        screen.unsent_chat.take().inspect(|words| page.line.go_on_with_chat(words));
        let end = event_loop::run(screen, page, &mut client, user, first.take()).await?;
        page.mode = Mode::Browse;
        self.farewell.clone_from(&screen.farewell);
        match end {
            End::Leaving(leaving) => Ok(leaving),
            End::Claimed(claimed) => {
                let name = claimed.name.clone();
                page.chat.add(format!("The name {name} is yours."), theme::STRONG);
                (*first, self.before_claim) = (Some(FirstPage::Claimed(claimed)), Some(client));
                Ok(Leaving::Renamed(name))
            }
        }
    }

    fn come_back(&mut self, failure: Option<Failure>) -> Result<bool, Failure> {
        failure.inspect(|why| self.page.refuse(why));
        let farewell = &self.screen.farewell;
        if let Some(result) = farewell.first().filter(|_| *farewell != self.farewell) {
            self.page.chat.add(result.clone(), theme::STRONG);
        }
        Ok(true)
    }
}

/// Connects, and waits until there is something to show.
async fn arrive(server: &Invite, user: &User, page: &mut Lobby) -> Result<LobbyClient, Failure> {
    let mut client = LobbyClient::enter(server, user).await?;
    loop {
        match client.next().await {
            LobbyUpdate::Failed(why) => return Err(why),
            LobbyUpdate::Seated(_) => {
                page.take_tournament_changes(&client.view);
                return Ok(client);
            }
            update => page.take(update, &client.view),
        };
        if client.view.is_live() || page.trouble.is_some() {
            return Ok(client);
        }
    }
}

impl Frontend for Visit<'_> {
    async fn show_table(&mut self, plan: &Plan, user: &User) -> Result<(), Exit> {
        self.first = table::run(self.screen, plan, user, true).await?.map(FirstPage::ClosedTable);
        Ok(())
    }

    async fn offer_to_watch(&mut self, server: &Invite, why: Failure) -> Result<bool, Exit> {
        self.screen.offer_to_watch(server, why).await
    }

    /// The lobby is where a table is chosen.
    async fn choose_table(
        &mut self,
        _: &Invite,
        _: &User,
        why: Failure,
    ) -> Result<Option<Plan>, Exit> {
        Err(why.into())
    }

    async fn ask_password(&mut self, why: Failure) -> Result<Password, Exit> {
        self.screen.ask_password(why).await
    }
}
