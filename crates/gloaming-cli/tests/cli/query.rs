use serde_json::Value;

use crate::{Folder, falloff};

/// Each line's point and red light.
fn answers(line: &str) -> Vec<([f64; 3], f64)> {
    let out = Folder::new().run(line).succeeded();
    let answer = |line| {
        let answer: Value = serde_json::from_str(line).unwrap();
        assert_eq!(answer["elevation"].as_f64(), Some(0.0));
        let three = |key| serde_json::from_value::<[f64; 3]>(answer[key].clone()).unwrap();
        (three("point"), three("light")[0])
    };
    out.lines().map(answer).collect()
}

#[test]
fn each_point_gets_a_line_with_the_formulas_light() {
    let got = answers("query room.toml -30,-40 0,0 -.5,0,120 100,0 -1e3,2");
    let expected = [
        ([-30.0, -40.0, 0.0], falloff(50.0)),
        ([0.0, 0.0, 0.0], 1.0),
        ([-0.5, 0.0, 120.0], falloff(120.0)),
        ([100.0, 0.0, 0.0], 0.0),
        ([-1000.0, 2.0, 0.0], 0.0),
    ];
    assert_eq!(got.len(), expected.len());
    for (got, expected) in got.into_iter().zip(expected) {
        assert!(got.0 == expected.0 && (got.1 - expected.1).abs() < 1e-4, "{got:?}, {expected:?}");
    }
}

#[test]
fn light_is_not_clipped_and_options_may_follow_negative_points() {
    let got = answers("query map.tmx -20,10 --light -20,-10 --light=-20,-10");
    assert!(got[0].1 > 1.9, "{got:?}");
}

#[test]
fn a_point_with_no_height_stands_on_the_highest_platform() {
    let folder = Folder::new();
    let scene =
        "sky.ambient = '#000000'\n[[light]]\n[[platform]]\nposition = [30, 0, 40]\nsize = [8, 8]";
    folder.write("a.toml", scene);
    let out = folder.run("query a.toml 30,0 30,0,0").succeeded();
    let lines: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.len(), 2);
    for (line, (z, distance)) in lines.iter().zip([(40.0, 50.0), (0.0, 30.0)]) {
        assert_eq!(
            [&line["point"][2], &line["elevation"]].map(Value::as_f64),
            [Some(z), Some(40.0)]
        );
        assert!((line["light"][0].as_f64().unwrap() - falloff(distance)).abs() < 1e-4);
    }
}
