//! Plays [`gloaming_games::defence`].

fn main() -> std::process::ExitCode {
    gloaming_games::main(&gloaming_games::defence::ENTRY)
}
