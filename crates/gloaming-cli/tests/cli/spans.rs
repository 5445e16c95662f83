//! Hours, and spans of hours and seconds.

use crate::Folder;

const FIELD: &str = "[camera]\nsize = [48, 32]\n[[sprite]]\nsize = [99, 99]\ncolor = '#80a060'";

fn field() -> Folder {
    let folder = Folder::new();
    folder.write("field.toml", FIELD);
    folder
}

#[test]
fn an_hour_is_a_number_or_a_clock_and_wins_over_the_files() {
    let folder = field();
    folder.write("noon.toml", &format!("[sky]\nhour = '12:00'\n{FIELD}"));
    let light = |line: &str| folder.run(&format!("query {line} 0,0")).succeeded();
    assert_eq!(light("noon.toml --hour 19:30"), light("field.toml --hour 19.5"));
    assert_ne!(light("noon.toml --hour 19:30"), light("noon.toml"));
}

#[test]
fn numbered_frames_are_the_stills_of_their_hours() {
    let folder = field();
    folder.run("render field.toml --hour 19..7 --frames 3 -o day.png").succeeded();
    for (name, hour) in [("day-0000.png", 19), ("day-0001.png", 23), ("day-0002.png", 3)] {
        let still = folder.picture(&format!("render field.toml --hour {hour}"));
        assert_eq!(image::open(folder.path(name)).unwrap().into_rgba8(), still);
    }
    assert_eq!(folder.names().iter().filter(|name| name.contains("day")).count(), 3);
}

#[test]
fn a_gif_lasts_as_long_as_its_seconds() {
    let folder = field();
    folder.run("render field.toml --time 0..1 --hour 12..24 --fps 30 -o day.gif").succeeded();
    let bytes = folder.read("day.gif");
    let frames: Vec<_> = gif::Decoder::new(&bytes[..]).unwrap().into_iter().flatten().collect();
    assert_eq!((frames.len(), frames.iter().map(|frame| frame.delay).sum()), (30, 100_u16));
    let green =
        |frame: &gif::Frame| frame.palette.as_ref().unwrap()[usize::from(frame.buffer[0]) * 3 + 1];
    assert!(green(&frames[0]).abs_diff(0xa0) <= 2 && green(&frames[29]) < 0x60);
}

#[test]
fn a_span_that_cannot_be_written_leaves_no_frame() {
    let folder = field();
    std::fs::create_dir(folder.path("day-0002.png")).unwrap();
    let before = folder.names();
    folder.run("render field.toml --hour 6..9 --frames 4 -o day.png").failed(1, &["day-0002.png"]);
    assert_eq!(folder.names(), before);
}

#[test]
fn wrong_spans_are_wrong_usage() {
    let folder = field();
    for (line, words) in [
        ("render field.toml -o a.gif --hour 25", "from 0 to 24"),
        ("render field.toml -o a.gif --time 4..1", "end after it starts"),
        ("render field.toml -o a.gif --time 0..1e8", "frames"),
        ("render field.toml -o a.gif --frames 5", "need a span"),
        ("query field.toml 0,0 --hour 6..9", "a span"),
        ("demo --hour 6..9", "a span"),
    ] {
        folder.run(line).failed(2, &[words]);
    }
}
