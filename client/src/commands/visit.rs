//! Goes to a table, and handles what can turn a visitor away.

use craps_protocol::{Code, TableId, TableRow};

use super::{listings, open_screen, signal::on_signal};
use crate::{
    failure::{Failure, Kind},
    line::{
        self,
        console::{Input, print},
    },
    link::Query,
    screen::Start,
    setting::Setting,
    sitting::{Plan, Visitor},
};

pub(super) async fn run(
    (plan, visitor): (Plan, Visitor),
    setting: &Setting,
) -> Result<(), Failure> {
    if setting.has_screen() {
        return open_screen(Start::Visit(Box::new((plan, visitor))), setting).await;
    }
    let interrupted = on_signal()?;
    let mut input = Input::default();
    let attempt = async |password| {
        let (mut plan, visitor) = (plan.clone(), Visitor { password, ..visitor.clone() });
        loop {
            let failure =
                match line::visit(&plan, &visitor, setting.looks.json, &mut input, &interrupted)
                    .await
                {
                    Ok(()) => return Ok(()),
                    Err(failure) => failure,
                };
            let instead = interrupted
                .run_until_cancelled(instead(failure, &plan, &visitor, setting, &mut input))
                .await;
            match instead.transpose()?.flatten() {
                Some(other) => plan = other,
                None => return Ok(()),
            }
        }
    };
    setting.with_password(visitor.password.clone(), attempt).await
}

/// Offers another plan, if there is one and a person to ask. Nothing if they decline.
async fn instead(
    failure: Failure,
    plan: &Plan,
    visitor: &Visitor,
    setting: &Setting,
    input: &mut Input,
) -> Result<Option<Plan>, Failure> {
    match plan {
        Plan::Join { server, .. } if failure.is(Code::TableFull) => {
            if !setting.can_ask() {
                let why = format!("{failure} To watch, run: craps watch {}", server.quoted());
                return Err(Failure::new(failure.kind, why));
            }
            print(format!("{failure} Watch instead? (yes or no)"))?;
            let yes = input
                .next()
                .await
                .is_some_and(|line| matches!(line.to_lowercase().as_str(), "y" | "yes"));
            Ok(yes.then(|| Plan::Watch(server.clone())))
        }
        Plan::Watch(server) if failure.kind == Kind::Ambiguous => {
            let tables = Query::open(server, visitor.password.clone(), &visitor.home)
                .await?
                .tables()
                .await?;
            listings::print_tables(&tables, setting)?;
            if !setting.can_ask() {
                return Err(failure);
            }
            let mut server = server.clone();
            server.table = pick(&tables, input).await?;
            Ok(server.table.is_some().then_some(Plan::Watch(server)))
        }
        _ => Err(failure),
    }
}

async fn pick(tables: &[TableRow], input: &mut Input) -> Result<Option<TableId>, Failure> {
    loop {
        print("Which table? (its id, or the start of that; Enter for none)")?;
        let typed = input.next().await.unwrap_or_default().to_ascii_uppercase();
        let mut meant =
            tables.iter().map(|row| row.table).filter(|id| id.as_str().starts_with(&typed));
        match (meant.next(), meant.next()) {
            _ if typed.is_empty() || typed == "QUIT" => return Ok(None),
            (Some(only), None) => return Ok(Some(only)),
            (Some(_), _) => print("More than one table starts that way.")?,
            (None, _) => print("No table in the list starts that way.")?,
        }
    }
}
