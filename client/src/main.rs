//! `craps`: plays, hosts, watches and replays.

fn main() -> std::process::ExitCode {
    craps::main()
}
