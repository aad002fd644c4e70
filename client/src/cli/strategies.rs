//! `craps strategies`.

use craps_protocol::printable;
use serde_json::json;

use crate::{
    environment::Environment,
    failure::{Failure, Kind},
    line::json,
    strategy::{BUILT_IN, about, built_in_file},
};

/// Lists the built-in strategies, or prints the file of the one that is `wanted`.
pub(super) fn run(wanted: Option<&str>, env: &Environment) -> Result<(), Failure> {
    let as_json = |(name, text)| {
        json::object("strategy", json!({"name": name, "about": about(text), "text": text}))
    };
    let Some(wanted) = wanted else {
        if env.flags.json {
            return env.print_all(BUILT_IN.map(as_json));
        }
        env.print_all(BUILT_IN.map(|(name, text)| format!("{name:15}{}", about(text))))?;
        return env.print(format!("\nTo see one, run: {}", env.command("strategies molly")));
    };
    let file = built_in_file(wanted).map_err(|advice| {
        let why = format!("\"{}\" is no built-in strategy. {advice}", printable(wanted));
        Failure::new(Kind::Usage, why)
    })?;
    if env.flags.json { env.print(as_json(file)) } else { env.print_all(file.1.lines()) }
}
