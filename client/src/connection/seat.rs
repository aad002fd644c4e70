//! Starts the session of a player who sits down, or comes back to a seat.

use craps_protocol::{Game, Place};

use super::{UiChannels, saving::blocking};
use crate::{
    data::{MatchWriter, Seats},
    failure::Failure,
    plan::User,
    session::{Notice, Session, Update},
};

/// Goes back to a seat of ours that no running client holds, or else asks for a new one.
pub(crate) async fn take_seat(
    seats: &Seats,
    place: &Place,
    game: Option<Game>,
    user: &User,
    ui: &UiChannels,
) -> Result<(Session, MatchWriter), Failure> {
    if let Some((file, saved)) = seats.take_saved(place, game, &user.name)? {
        let mut writer = MatchWriter::new(&user.data, Some(file))?;
        let reopening = blocking(move || {
            let story = writer.reopen(&saved)?;
            let session = Session::resume(saved.ticket, story, rand::make_rng());
            if session.is_none() {
                // If this fails, the next `join` gives the seat up again.
                let _ = writer.forget_seat();
            }
            Ok::<_, Failure>(session.map(|session| (session, writer)))
        });
        let reopened = reopening.await.map_err(|why| Failure::data(user.data.path(), &why))?;
        if let Some(seated) = reopened? {
            return Ok(seated);
        }
        let why = "Your copy of an unfinished match here is missing or damaged. Without it the dice \
                   could be steered, so that seat is given up.";
        ui.show(Update::Notice(Notice::Warning(why.into()))).await;
    } else if let Some(holder) = seats.holder(place, game, &user.name) {
        // A client that has only just been stopped looks like one that runs.
        let why = format!(
            "A seat of yours here is held by {holder}, so you are a second player. To get that \
             seat, quit, and resume that process or end it and join again."
        );
        ui.show(Update::Notice(Notice::Warning(why))).await;
    }
    let writer = MatchWriter::new(&user.data, Some(seats.create()?))?;
    Ok((Session::sit(user.name.clone(), place.clone(), game, rand::make_rng()), writer))
}
