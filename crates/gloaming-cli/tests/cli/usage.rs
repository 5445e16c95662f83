use crate::Folder;

#[test]
fn wrong_usage_exits_with_2_and_names_the_mistake() {
    let folder = Folder::new();
    let before = folder.names();
    for (line, naming) in [
        ("", "Usage"),
        ("rendre room.toml", "render"),
        ("render room.toml", "--output"),
        ("render room.toml -o out.png --size 0x10", "--size"),
        ("render room.toml -o out.png --size 20000x10", "16384"),
        ("render room.toml -o out.png --size 640", "640x360"),
        ("render room.toml -o out.png --zoom -1", "above 0"),
        ("render room.toml -o out.png --zoom nan", "--zoom"),
        ("render room.toml -o out.png --time inf", "--time"),
        ("render room.toml -o out.png --projection sideways", "top-down"),
        ("render room.toml -o out.png --quality best", "quarter"),
        ("render map.tmx -o out.png --light 1,2,3", "--light"),
        ("query room.toml", "X,Y"),
        ("query room.toml 7", "commas"),
        ("query room.toml -1,north", "north"),
        ("query room.toml nan,0", "finite"),
        ("check", "FILE"),
        ("demo lanturn -o out.png", "lantern"),
    ] {
        assert_eq!(folder.run(line).failed(2, &[naming]), "", "{line}");
    }
    assert_eq!(folder.names(), before);
}
