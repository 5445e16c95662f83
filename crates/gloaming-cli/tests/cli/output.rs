use std::{
    fs,
    os::unix::fs::{PermissionsExt, symlink},
};

use crate::{Folder, Ran};

#[test]
fn a_failure_leaves_no_file_and_harms_none() {
    let folder = Folder::new();
    folder.write("bad.toml", "[[sprite]]\nimage = 'gone.png'");
    folder.write("old.png", "precious");
    let before = folder.names();
    folder.run("render bad.toml -o old.png").failed(1, &["bad.toml:2", "gone.png"]);
    folder.run("render bad.toml -o new.png").failed(1, &["gone.png"]);
    folder.run("render room.toml -o nowhere/new.png").failed(1, &["nowhere/new.png"]);
    folder.run("render room.toml -o .").failed(1, &["cannot write ."]);
    assert_eq!((folder.names(), folder.read("old.png")), (before, b"precious".into()));
}

#[test]
fn an_input_is_never_drawn_over() {
    let folder = Folder::new();
    for input in ["map.tmx", "./tile.png"] {
        let before = folder.read(input);
        folder.run(&format!("render map.tmx -o {input}")).failed(1, &[input, "drawn from"]);
        assert_eq!(folder.read(input), before);
    }
}

#[test]
fn files_get_the_usual_rights_and_keep_theirs_and_their_links() {
    let folder = Folder::new();
    let mode = |name| folder.path(name).metadata().unwrap().permissions().mode() & 0o777;
    folder.run("render room.toml -o new.png").succeeded();
    assert_eq!(mode("new.png"), mode("room.toml"));

    folder.write("old.png", "");
    fs::set_permissions(folder.path("old.png"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("old.png", folder.path("link.png")).unwrap();
    folder.run("render room.toml -o link.png").succeeded();
    assert!(folder.path("link.png").is_symlink() && mode("old.png") == 0o640);
    assert!(folder.read("old.png") == folder.read("new.png"));
}

#[test]
fn a_picture_can_go_down_a_pipe() {
    let folder = Folder::new();
    let piped = folder.command("render room.toml -o /dev/stdout").output().unwrap().stdout;
    let piped = image::load_from_memory(&piped).unwrap().into_rgba8();
    assert!(piped == folder.picture("render room.toml"));
}

#[test]
fn closed_pipes_change_no_status() {
    let folder = Folder::new();
    let lines = [("query room.toml 1,2", 0), ("demo --list", 0), ("check room.toml gone.toml", 1)];
    for (line, status) in lines {
        let (_, closed) = std::io::pipe().unwrap();
        let ran =
            Ran::from(folder.command(line).stdout(closed.try_clone().unwrap()).stderr(closed));
        assert_eq!(ran.status, Some(status), "{line}");
    }
}
