//! The editor without the rest of the command: `cargo run -p gloaming-studio --example edit FILE`.

use gloaming_studio::{Error, open, run};

fn main() -> Result<(), Error> {
    run(open(std::env::args_os().nth(1).as_ref().map(AsRef::as_ref))?)
}
