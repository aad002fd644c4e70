//! The table before its first match: connecting, or showing how the other player gets in.

use ratatui::layout::Rect;

use crate::{
    plan::Plan,
    screen::{
        canvas::{Canvas, below, inset, theme, wrapped},
        table::Table,
    },
    text::notices,
};

/// The height from which blank rows fit between two commands, a fingerprint and their headings.
const ROOMY: u16 = 18;

/// Returns the rest of `area`.
pub(super) fn draw(table: &Table, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
    let ssh = table.visit.hosted.as_ref().and_then(|hosted| hosted.ssh.as_ref());
    let gap = u16::from(ssh.is_none() || area.height >= ROOMY);
    let mut rest = below(canvas.paragraph(area, &waiting_for(table), theme::STRONG), gap);
    let invite =
        table.visit.hosted.as_ref().map(|hosted| &hosted.invite).or(table.view.invite.as_ref());
    let Some(invite) = invite.filter(|_| table.view.awaits_guest() && table.visit.closed.is_none())
    else {
        return rest;
    };
    let command = notices::join_command(invite, table.visit.guest.as_deref());
    rest = below(rest, canvas.command(rest.y, &command) + gap);
    if let Some(ssh) = ssh {
        rest = below(canvas.paragraph(rest, notices::OR_BY_SSH, theme::STRONG), gap);
        rest = below(rest, canvas.command(rest.y, &ssh.command()) + gap);
        rest = canvas.paragraph(rest, "ssh should show them this fingerprint:", theme::STRONG);
        rest = below(rest, canvas.command(rest.y, &ssh.fingerprint) + gap);
    }
    let Some(advice) = table.visit.hosted.as_ref().and_then(|hosted| hosted.advice.as_deref())
    else {
        return below(rest, u16::from(!canvas.is_narrow()));
    };
    // Its first sentence is the warning, and the rest is the remedy.
    let fits =
        |text: &&str| wrapped(text, inset(rest).width, theme::PLAIN).len() <= rest.height.into();
    let advice = [advice].into_iter().chain(advice.split_inclusive(". ").next()).find(fits);
    below(canvas.paragraph(rest, advice.unwrap_or_default(), theme::PLAIN), 1)
}

fn waiting_for(table: &Table) -> String {
    match &table.visit.plan {
        Plan::Join { server, .. } | Plan::Watch(server) if table.view.joined.is_none() => {
            format!("Connecting to {}…", server.address)
        }
        Plan::Host(_) if table.view.awaits_guest() => {
            "Waiting for your guest. They run:".to_owned()
        }
        _ if table.view.awaits_guest() => {
            "Waiting for a second player. To sit here, they run:".to_owned()
        }
        _ if table.visit.closed.is_some() => String::new(),
        _ => "Setting the table…".to_owned(),
    }
}
