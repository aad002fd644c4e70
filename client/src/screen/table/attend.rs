//! The live table's loop: keys go to the sitting, and its updates to the page.

use std::time::{Duration, Instant};

use super::{Move, Table};
use crate::{
    alarm::at,
    screen::terminal::{Screen, Stop},
    sitting::{Plan, Sitting, Visitor},
    update::{Action, Update},
};

/// With more updates than this waiting, the dice do not tumble, so the screen keeps up.
const HURRY: usize = 6;
/// While updates keep coming, the screen is drawn this often.
const FRAME: Duration = Duration::from_millis(33);

/// Stays at a table until the visit is over.
pub(in crate::screen) async fn run(
    screen: &mut Screen,
    plan: &Plan,
    visitor: &Visitor,
) -> Result<(), Stop> {
    let mut sitting = Sitting::start(plan.clone(), visitor.clone())?;
    let mut table = Table::new(plan.clone(), Instant::now());
    let done = attend(screen, &mut table, &mut sitting, visitor.auto.is_some()).await;
    let interrupted = matches!(done, Err(Stop::Interrupted));
    table.land();
    // Nobody can come back to a local table, so its record gets an ending.
    if interrupted && plan.is_local() {
        sitting.act(table.view.at_keyboard(), Action::Quit);
        let ending = async {
            while let Some(update) = sitting.next().await {
                table.show(&update);
            }
        };
        let _ = tokio::time::timeout(Duration::from_secs(1), ending).await;
    }
    sitting.finish().await;
    // A visit that came to nothing leaves the last result standing.
    let farewell = table.farewell(interrupted);
    if !farewell.is_empty() {
        screen.farewell = farewell;
    }
    done
}

async fn attend(
    screen: &mut Screen,
    table: &mut Table,
    sitting: &mut Sitting,
    auto: bool,
) -> Result<(), Stop> {
    let mut over = false;
    let mut drawn = Instant::now();
    // Whoever has not left by their own choice gets to see the end.
    while !(over && (table.leaving || auto || table.closed.is_none())) {
        table.now = Instant::now();
        if sitting.waiting() == 0 || table.tumble.is_some() || table.now > drawn + FRAME {
            screen.draw(table)?;
            drawn = table.now;
        }
        let wake = table
            .tumble
            .as_ref()
            .map(|tumble| tumble.until)
            .or(table.timers.next_change(table.now));
        tokio::select! {
            biased;
            input = screen.input() => match table.press(&input?, screen.fits) {
                Some(Move::Act(seat, action)) => sitting.act(seat, action),
                Some(Move::Leave) => break,
                None => {}
            },
            () = at(wake.map(Into::into)) => table.turn_dice(Instant::now()),
            update = sitting.next(), if !over && table.tumble.is_none() => match update {
                Some(Update::Failed(failure)) => return Err(failure.into()),
                Some(update) => {
                    table.now = Instant::now();
                    table.take(update, screen.theme.animated && !auto && sitting.waiting() <= HURRY);
                }
                None => over = true,
            },
        }
    }
    Ok(())
}
