//! `craps-server`: hosts many tables.

fn main() -> std::process::ExitCode {
    craps_server::internal::main()
}
