//! Plays [`gloaming_games::breaker`].

fn main() -> std::process::ExitCode {
    gloaming_games::main(&gloaming_games::breaker::ENTRY)
}
