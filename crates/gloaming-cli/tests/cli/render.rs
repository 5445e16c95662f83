use crate::{Folder, ROOM, falloff};

fn srgb(light: f64) -> f64 {
    255.0 * if light < 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
}

#[test]
fn the_picture_follows_the_formula_at_any_size_and_zoom() {
    let folder = Folder::new();
    for (options, size, zoom) in [("", (320, 180), 1.0), ("--size 401x99 --zoom 2", (401, 99), 2.0)]
    {
        let picture = folder.picture(&format!("render room.toml {options}"));
        assert_eq!(picture.dimensions(), size);
        for (column, row, pixel) in picture.enumerate_pixels() {
            let x = (f64::from(column) + 0.5 - f64::from(size.0) / 2.0) / zoom;
            let y = (f64::from(size.1) / 2.0 - f64::from(row) - 0.5) / zoom;
            // Clear of the box and of its shadow's smoothed edges.
            let beside = y.abs() - x / 5.0;
            let light = match (x < 48.0 || beside > 1.5, x > 71.0 && beside < -1.5) {
                (true, _) => falloff(x.hypot(y)),
                (_, true) => 0.0,
                _ => continue,
            };
            assert!((f64::from(pixel[0]) - srgb(light)).abs() <= 2.0, "{pixel:?} at {x}, {y}");
        }
    }
}

#[test]
fn the_same_input_gives_the_same_bytes_and_the_time_is_input() {
    let folder = Folder::new();
    folder.write("fire.toml", &ROOM.replace("range = 200", "flicker = 0.8\nsource_radius = 5"));
    let bytes = |time: &str| {
        folder.run(&format!("render fire.toml --time {time} -o out.png")).succeeded();
        folder.read("out.png")
    };
    assert!(bytes("1.5") == bytes("1.5"));
    assert!(bytes("1.5") != bytes("-0.7"));
}

#[test]
fn an_isometric_pool_is_half_as_high_as_it_is_wide() {
    let picture = Folder::new().picture("render room.toml --projection isometric");
    let (west, north) = (picture[(160 - 121, 90)][0], picture[(160, 90 - 61)][0]);
    assert!(west.abs_diff(north) <= 2 && (100..220).contains(&west), "{west} and {north}");
}

#[test]
fn a_lower_quality_comes_close() {
    let folder = Folder::new();
    let full = folder.picture("render room.toml");
    for quality in ["half", "quarter"] {
        let rough = folder.picture(&format!("render room.toml --quality {quality}"));
        let error: usize =
            full.iter().zip(rough.iter()).map(|(a, b)| a.abs_diff(*b) as usize).sum();
        assert!(error > 0 && error < full.len() * 4, "{quality}: {error}");
    }
}

#[test]
fn a_map_takes_lamps_and_occluders() {
    let folder = Folder::new();
    assert!(folder.picture("render map.tmx").iter().all(|&byte| byte == 255));

    let line = "render map.tmx --projection top-down --light 120,96 --light -150,-20";
    let (open, walled) =
        (folder.picture(line), folder.picture(&format!("{line} --occluders Walls")));
    assert!(open[(220, 96)][0] > 150);
    assert_eq!(walled[(220, 96)].0, [0x40, 0x40, 0x50, 255], "only the ambient is behind the wall");
    let alone = folder.picture("render map.tmx --projection top-down --light 120,96");
    assert!(open[(0, 0)][0] > alone[(0, 0)][0] + 20, "the lamp outside the map reaches in");

    folder.run("render map.tmx --occluders Wals -o out.png").failed(1, &["map.tmx", "Wals"]);
}

#[test]
fn a_picture_too_large_to_draw_says_what_to_do() {
    let folder = Folder::new();
    folder.run("render map.tmx --zoom 100 -o out.png").failed(1, &["32000x19200", "--size"]);
    assert_eq!(folder.picture("render map.tmx --zoom 100 --size 8x8").dimensions(), (8, 8));
}
