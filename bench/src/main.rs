//! Times one contestant on one workload and prints a line of JSON, or prints a whole table.

mod contestant;
mod demos;
mod endurance;
mod games;
mod growth;
mod loading;
mod materials;
mod normals;
mod options;
mod particles;
#[cfg(feature = "peers")]
mod peers;
mod process;
mod scaling;
mod sprites;
mod stage;
mod stalls;
mod studio;
mod table;
mod timing;
mod workload;

use options::{Options, USAGE};

type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() {
    if let Err(error) = run() {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

fn run() -> Fallible {
    let mut args = std::env::args().skip(1);
    let name = args.next().ok_or(USAGE)?;
    match name.as_str() {
        "table" => return table::print(args),
        "demos" => return demos::print(args),
        "games" => return games::print(args),
        "growth" => return growth::print(args),
        "endurance" => return endurance::print(args),
        "normals" => return normals::print(args),
        "loading" => return loading::print(args),
        "rasterizer" => return loading::race_tiled(args),
        "materials" => return materials::print(),
        "particles" => return particles::print(),
        "scaling" => return scaling::print(),
        "sprites" => return sprites::print(),
        "stalls" => return stalls::print(),
        "studio" => return studio::print(args),
        _ => {}
    }
    let options = Options::parse(args)?;
    let report = match name.as_str() {
        "gloaming" => contestant::run(&options)?,
        #[cfg(feature = "peers")]
        _ => peers::run(&name, &options)?,
        #[cfg(not(feature = "peers"))]
        _ => return Err(format!("the peers need `--features peers`\n{USAGE}").into()),
    };
    println!("{}", serde_json::to_string(&report)?);
    Ok(())
}
