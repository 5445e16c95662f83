//! Plays `miner`.

fn main() -> std::process::ExitCode {
    gloaming_games::main(&gloaming_games::miner::ENTRY)
}
