//! Plays `racer`.

fn main() -> std::process::ExitCode {
    gloaming_games::main(&gloaming_games::racer::ENTRY)
}
