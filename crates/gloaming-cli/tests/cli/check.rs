use crate::Folder;

#[test]
fn sound_files_pass() {
    let out = Folder::new().run("check room.toml map.tmx").succeeded();
    assert_eq!(out, "room.toml: ok\nmap.tmx: ok\n");
}

#[test]
fn every_problem_of_every_file_is_named() {
    let folder = Folder::new();
    folder.write(
        "a.toml",
        "[[light]]\nrnage = 5\n[[light]]\nrange = nan\n[[sprite]]\nimage = 'gone.png'",
    );
    folder.write("cut.tmx", &crate::MAP[..200]);
    let naming = ["a.toml:2", "rnage", "a.toml:4", "a.toml:6", "gone.png", "cut.tmx", "lost.toml"];
    let out = folder.run("check a.toml room.toml cut.tmx lost.toml").failed(1, &naming);
    assert_eq!(out, "room.toml: ok\n");
}
