//! What people are told of each spot: its name, when it wins, and why it cannot be bet.

use craps_protocol::casino::{
    BetError, BetKind::*, Edge, FIRE_PAYS, Layout, Side, Spot, TableState,
};

use crate::text::plural::chips;

/// The name of a spot within a sentence, such as `don't come odds 9`. It can be typed back.
pub(crate) fn label(spot: Spot) -> String {
    spot.to_string()
        .replacen('-', " ", if matches!(spot, Spot::Hop(_)) { 1 } else { usize::MAX })
        .replace("dont", "don't")
}

/// The name of a spot at the start of a sentence.
pub(crate) fn title(spot: Spot) -> String {
    let mut label = label(spot);
    label[..1].make_ascii_uppercase();
    label
}

/// What a verb ends in after the name of `spot`. Odds are plural: pass wins, but pass odds win.
pub(super) fn verb_ending(spot: Spot) -> &'static str {
    if spot.behind().is_some() { "" } else { "s" }
}

/// When a bet wins and loses, as in `wins on 6, loses on 7`.
pub(crate) fn wins(spot: Spot, table: TableState) -> String {
    let (s, point) = (verb_ending(spot), table.point);
    let race = |side: Side, number| {
        let (winner, loser) = side.race(number);
        format!("win{s} on {winner}, lose{s} on {loser}")
    };
    match (spot.kind().at(point), point) {
        (Line(side), Some(number)) | (Moved(side, number) | Odds(side, Some(number)), _) => {
            race(side, number)
        }
        (Line(Side::Do), None) => "wins on 7, 11, or the point before a 7".into(),
        (Line(Side::Dont), None) => "wins on 2, 3, or 7 before the point".into(),
        (Come(Side::Do), _) => "wins on 7, 11, or its number before a 7".into(),
        (Come(Side::Dont), _) => "wins on 2, 3, or 7 before its number".into(),
        (Odds(Side::Do, None), _) => "win with the pass bet, once it has a point".into(),
        (Odds(Side::Dont, None), _) => "win with don't pass, once it has a point".into(),
        (Place(number) | Buy(number), None) if !table.house.working => {
            format!("wins on {number} once a point is on")
        }
        (Place(number) | Buy(number), _) => race(Side::Do, number),
        (Lay(number), _) => race(Side::Dont, number),
        (Field, _) if table.house.field_12 != 2 => "wins on 2 to 4, 9 to 12".into(),
        (Field, _) => "wins on 2, 3, 4, 9, 10, 11, 12".into(),
        (Hard(total, _), _) => {
            format!("wins on {0} + {0} before a 7 or another {total}", total / 2)
        }
        (OneRoll(totals, _), _) => format!("wins if the next roll is {}", any_of(totals)),
        (Hop(dice), _) => {
            format!("wins if the next dice are {} + {}", dice.pips().0, dice.pips().1)
        }
        (EachOf(totals, _), _) => format!("wins if {} all come before a 7", stretches(totals)),
        (Fire, _) => "wins if one shooter makes 4, 5 or 6 different points".into(),
    }
}

/// As in `2 to 6 and 8 to 12`.
pub(super) fn stretches(totals: &[u8]) -> String {
    let each = totals.chunk_by(|low, high| low + 1 == *high);
    let each = each.filter_map(|run| Some(format!("{} to {}", run.first()?, run.last()?)));
    each.collect::<Vec<_>>().join(" and ")
}

/// Whether `spot` is small, tall, all or fire, which many rolls decide and which cannot come down.
pub(crate) fn is_bonus(spot: Spot) -> bool {
    matches!(spot.kind(), EachOf(..) | Fire)
}

/// How far a bonus bet has come, as in `small needs 2, 5`. Nothing for any other bet.
pub(crate) fn progress(spot: Spot, table: TableState) -> Option<String> {
    let listed = |totals: Vec<u8>| totals.iter().map(u8::to_string).collect::<Vec<_>>().join(", ");
    if let EachOf(totals, _) = spot.kind() {
        let is_missing = |total: &u8| !table.run.totals_rolled().any(|rolled| rolled == *total);
        let missing = totals.iter().copied().filter(is_missing).collect();
        return Some(format!("{} needs {}", label(spot), listed(missing)));
    }
    let made: Vec<_> = table.run.points_made().map(|point| point.total()).collect();
    (spot == Spot::Fire).then(|| match made.len() {
        0 => "fire has no point yet".to_owned(),
        points => format!("fire has {points} of 6 points ({})", listed(made)),
    })
}

/// As in `2, 3 or 12`.
fn any_of(totals: &[u8]) -> String {
    let listed = totals.iter().map(u8::to_string).collect::<Vec<_>>().join(", ");
    listed.rsplit_once(", ").map(|(most, last)| format!("{most} or {last}")).unwrap_or(listed)
}

/// What a win pays, as in `7:6`.
pub(crate) fn pays(spot: Spot, table: TableState) -> String {
    let point = table.point;
    let (paid, staked) = spot.pays(point);
    match spot.kind().at(point) {
        Field if table.house.field_12 == 2 => "1:1, 2:1 on 2, 12".to_owned(),
        Field => format!("1:1, 2:1 on 2, {}:1 on 12", table.house.field_12),
        Buy(_) | Lay(_) => format!("{paid}:{staked} less 5%"),
        Fire => FIRE_PAYS.map(|(_, paid)| format!("{paid}:1")).join(", "),
        Odds(_, None) => "true odds".to_owned(),
        Line(_) | Come(_) | Moved(..) | Odds(..) | Place(_) | Hard(..) | OneRoll(..) | Hop(_)
        | EachOf(..) => {
            format!("{paid}:{staked}")
        }
    }
}

/// When a bet wins, what it pays and its house edge, in at most 78 columns.
pub(crate) fn describe(spot: Spot, table: TableState) -> String {
    let bet = format!("{} {}.", title(spot), wins(spot, table));
    let verb = if spot.behind().is_some() { "They pay" } else { "Pays" };
    let bet = match spot.kind().at(table.point) {
        Odds(_, None) => bet,
        Fire => {
            let paid = FIRE_PAYS.map(|(_, paid)| paid.to_string()).join(", ");
            format!("Fire pays {paid} to 1 for 4, 5, 6 different points made.")
        }
        _ => format!("{bet} {verb} {}.", pays(spot, table)),
    };
    let edge = Edge::of(spot, table.house);
    match format!("{bet} House edge {edge}.") {
        _ if edge.is_none() => format!("{bet} No house edge."),
        whole if whole.len() <= 78 => whole,
        _ => format!("{bet} Edge {edge}."),
    }
}

/// The bets of a layout, as in `10 on pass, 12 on place 6`.
pub(crate) fn list(layout: &Layout) -> String {
    let bets = layout.bets().map(|(spot, amount)| format!("{amount} on {}", label(spot)));
    if layout.is_empty() { "no bets".to_owned() } else { bets.collect::<Vec<_>>().join(", ") }
}

/// Why a bet is not allowed, as a sentence for the player who tried it.
pub(crate) fn refusal(error: BetError) -> String {
    match error {
        BetError::OverLimit(spot, limit) => format!("The limit on {} is {limit}.", label(spot)),
        BetError::TooMuchOdds(spot, most) => {
            format!("{} can be {most} at most, for the size of your bet.", title(spot))
        }
        BetError::MoreThanHeld(worth) => {
            format!("You have only {}, with those on the table.", chips(worth))
        }
        BetError::Fixed(spot, amount) => {
            format!("{} is fixed at {amount} until it wins or loses.", title(spot))
        }
        BetError::OnlyLowered(spot, amount) => {
            format!("{} has its number, so it can only be lowered from {amount}.", title(spot))
        }
        BetError::NeedsComeOut(spot) => {
            let instead = if spot == Spot::Pass { Spot::Come } else { Spot::DontCome };
            format!("{} is bet only when no point is on. Try {}.", title(spot), label(instead))
        }
        BetError::NeedsPoint(spot) => {
            format!("{} can be bet only while a point is on.", title(spot))
        }
        BetError::OnlyByMoving(spot) => {
            let from = if matches!(spot, Spot::ComeOn(_)) { Spot::Come } else { Spot::DontCome };
            format!("Only a roll moves chips to {}. Bet on {}.", label(spot), label(from))
        }
        BetError::NeedsBet(_, bet) => {
            format!("Odds go behind a bet, and you have none on {}.", label(bet))
        }
        BetError::NotOffered(spot) => {
            let name = label(spot);
            let kind = name.split(' ').next().unwrap_or_default();
            let kind = if let EachOf(..) = spot.kind() { "all, tall or small" } else { kind };
            format!("This table has no {kind} bets; one with --bets all has them.")
        }
        BetError::UnderMinimum(spot, least) => {
            format!("The minimum on {} is {least}.", label(spot))
        }
        BetError::NoOdds => "This table takes no odds.".to_owned(),
        BetError::NeedsSeven(spot) => {
            format!("{} is bet only before the first roll, or just after a 7.", title(spot))
        }
        BetError::NeedsNewShooter => "Fire is bet only before a shooter's first roll.".to_owned(),
        other => format!("Not allowed: {other}."),
    }
}

#[cfg(test)]
mod tests {
    use craps_protocol::{Point, casino::House};

    use super::*;

    #[test]
    fn every_spot_is_described_on_one_line() {
        let at = |house, point| {
            let mut table = TableState::new(house);
            table.point = point;
            table
        };
        let basic = House::basic(500);
        for house in [basic, House { field_12: 3, working: true, ..basic }] {
            for point in Point::ALL.map(Some).into_iter().chain([None]) {
                for line in Spot::every().map(|spot| describe(spot, at(house, point))) {
                    assert!(line.len() <= 78, "{line}");
                }
            }
        }
        let six = Point::ALL[2];
        assert_eq!(
            describe(Spot::Place(six), at(basic, Some(six))),
            "Place 6 wins on 6, loses on 7. Pays 7:6. House edge 1.52%."
        );
        assert_eq!(
            describe(Spot::PassOdds, at(basic, Some(six))),
            "Pass odds win on 6, lose on 7. They pay 6:5. No house edge."
        );
    }
}
