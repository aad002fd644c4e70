//! Calls back a person who may be looking at another window.

use crate::environment::Environment;

pub(super) fn ring(env: &Environment) {
    if env.can_ask() && !env.flags.no_bell {
        // An output that has failed is reported by the next line.
        let _ = env.terminal.write_output("\x07");
    }
}
