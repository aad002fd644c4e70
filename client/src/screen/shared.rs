//! `craps watch --follow` on the full screen: the page between two matches, which needs no key.

use std::time::{Duration, Instant};

use craps_protocol::{Address, Invite, tournament::Tournament};
use ratatui::{
    layout::{Constraint, Rect},
    text::Line,
};

use super::{
    canvas::{Canvas, Page, below, row, theme},
    dialogs::queries::ask_server,
    display::Screen,
    felt::casino::palette,
    table,
    tournament::{Scoreboard, Viewpoint, lettering},
};
use crate::{
    connection::page_link,
    failure::Exit,
    lobby_client::{self, LobbyClient, LobbyUpdate, SharedScreen},
    plan::{Plan, User},
    text::{notices, tournament::AWAITING_MATCH},
};

struct Follower<'a> {
    screen: &'a mut Screen,
    /// What those in the room are told to connect to.
    address: Address,
    viewpoint: Option<Viewpoint>,
}

pub(super) async fn run(screen: &mut Screen, server: &Invite, mut user: User) -> Result<(), Exit> {
    let entrant = user.clone();
    let enter = async |password| {
        let mut client = LobbyClient::enter(server, &User { password, ..entrant.clone() }).await?;
        match client.next().await {
            LobbyUpdate::Failed(why) => Err(why),
            _ => Ok(client),
        }
    };
    let Some(client) = ask_server(screen, server, &mut user.password, enter).await? else {
        return Ok(());
    };
    let address = screen.env.guest().map_or(&server.address, |guest| &guest.invite.address).clone();
    lobby_client::follow(&mut Follower { screen, address, viewpoint: None }, client, user).await
}

impl SharedScreen for Follower<'_> {
    const RANKING_TIME: Duration = Duration::from_secs(3);

    async fn show_match(&mut self, plan: &Plan, user: &User) -> Result<(), Exit> {
        self.viewpoint = None;
        match table::run(self.screen, plan, user, true).await? {
            Some(mut ended) => table::show_closed(self.screen, &mut ended).await,
            None => Ok(()),
        }
    }

    fn show_between(
        &mut self,
        client: &LobbyClient,
        shown: Option<&Tournament>,
    ) -> Result<Option<tokio::time::Instant>, Exit> {
        let now = Instant::now();
        let board = shown.map(|tournament| {
            let id = tournament.heading.id;
            self.viewpoint.take_if(|viewpoint| viewpoint.id != id);
            let viewpoint = self.viewpoint.get_or_insert_with(|| Viewpoint::new(id));
            let (tables, pause_left) = (&client.view.tables, client.pause_left(id));
            let link = page_link::of_tournament(id, &self.screen.env);
            Scoreboard { tournament, tables, you: None, viewpoint, pause_left, link, now }
        });
        let again = board.as_ref().and_then(|board| board.next_change(self.screen.theme));
        let is_live = client.view.is_live();
        self.screen.draw(&Between { board, address: &self.address, is_live })?;
        Ok(again.map(Into::into))
    }

    async fn wait(&mut self) -> Result<(), Exit> {
        if self.screen.input().await?.is_back() { Err(Exit::Interrupted) } else { Ok(()) }
    }
}

pub(super) struct Between<'a> {
    pub board: Option<Scoreboard<'a>>,
    pub address: &'a Address,
    pub is_live: bool,
}

impl Page for Between<'_> {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let title = self.board.as_ref().map(|board| board.tournament.heading.name.to_string());
        let aside =
            Line::raw(if canvas.is_narrow() { String::new() } else { self.address.to_string() });
        let area =
            canvas.frame(title.as_deref().unwrap_or("Shared screen"), aside, &[("q", "leave")]);
        match &self.board {
            Some(board) => board.draw(canvas, area),
            None => {
                canvas.buffer.set_style(area, palette::FELT);
                let height = if area.height >= 28 { 2 } else { 1 } * lettering::ROWS;
                let middle = area.centered_vertically(Constraint::Length(height + 2));
                lettering::draw(canvas, Rect { height, ..middle }, "Craps", palette::GOLD);
                let words = Line::styled(AWAITING_MATCH, palette::LABEL).centered();
                canvas.put(below(middle, height + 1), words);
            }
        }
        if !self.is_live {
            let last = row(canvas.area, canvas.area.height - 1);
            canvas.put(last, Line::styled(notices::LINK_LOST, theme::BAD.bold()).right_aligned());
        }
    }
}
