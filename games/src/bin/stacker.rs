//! Plays [`gloaming_games::stacker`].

fn main() -> std::process::ExitCode {
    gloaming_games::main(&gloaming_games::stacker::ENTRY)
}
