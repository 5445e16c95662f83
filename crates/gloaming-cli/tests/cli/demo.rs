use crate::Folder;

#[test]
fn every_listed_demo_draws_a_picture_that_moves() {
    let folder = Folder::new();
    let list = folder.run("demo --list").succeeded();
    assert!(list.starts_with("village\n"), "{list}");
    for name in list.lines() {
        let at =
            |time| folder.picture(&format!("demo {name} --size 240x136 --zoom 0.5 --time {time}"));
        let first = at(0);
        assert_eq!(first.dimensions(), (240, 136));
        let reds = || first.pixels().map(|pixel| pixel[0]);
        assert!(reds().min() < Some(40) && reds().max() > Some(150), "{name} has dark and light");
        assert!(first != at(3), "{name} moves");
    }
}

#[test]
fn the_first_is_the_default() {
    let folder = Folder::new();
    assert!(folder.picture("demo --size 99x99") == folder.picture("demo village --size 99x99"));
}

#[test]
fn a_camera_that_is_not_there_is_refused_with_those_that_are() {
    let ran = Folder::new().run("demo battlefield --camera sky -o a.png");
    ran.failed(1, &["no camera \"sky\"", "overview and ground"]);
}
