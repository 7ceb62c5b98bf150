use arena_game::{Game, Rules, Seed, TextFile};
use arena_protocol::delivery::Point;

use crate::Delivery;

const MAP: &str = "..~\n.#.\n.@.";
const ONE: &str = "[((2,1),[Mk {uid=7, dest=(1,3), weight=5}])]";

fn rules(map: &str, packages: &str) -> Delivery {
    let file = |text: &str| Some(TextFile { text: text.to_owned() });
    Delivery { map: file(map), packages: file(packages), ..Delivery::default() }
}

#[test]
fn a_map_is_north_first_and_spacing_is_free() {
    let start = |rules: Delivery| rules.start(Seed::from_text(""), 1);
    let game = start(rules(MAP, ONE));
    assert_eq!((game.robots[0].at, game.pile(Point::new(2, 1))), (Point::new(1, 1), &[7][..]));
    let spaced = start(rules(
        "\n..~ \r\n.#.\r\n.@.\r\n\r\n",
        "[ ( (2, 1),\n[Mk{ weight = 5,uid=7,\tdest=(1 ,3)} ]),((1,1),[])]\n",
    ));
    assert_eq!(
        (spaced.setup(0), spaced.checksum(), spaced.packages),
        (game.setup(0), game.checksum(), game.packages)
    );
    assert_eq!(rules(MAP, ONE).most_seats(), 7);
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    let many = |count: u32| {
        format!(
            "[((2,1),[{}])]",
            (0..count)
                .map(|id| format!("Mk{{uid={id},dest=(1,1),weight=1}}"))
                .collect::<Vec<_>>()
                .join(",\n")
        )
    };
    assert_eq!(
        rules(&format!("{}\n", ".".repeat(1000)).repeat(1000), &many(10_000)).validate(),
        Ok(())
    );
    for (map, packages, expected) in [
        ("...\n..\n...", ONE, "`map` line 2: it has 2 tiles"),
        ("...\n\n...", ONE, "`map` line 2: it has 0 tiles"),
        ("...\n. .", ONE, "line 2: column 2 has ' '"),
        ("", ONE, "line 1: the map has no tile"),
        (&".\n".repeat(1001), ONE, "line 1001: a board has at most 1000 rows"),
        (&".".repeat(1001), ONE, "line 1: it has 1001 tiles"),
        (MAP, "[\n((2,2),[])]", "`packages` line 2: the packages lie in a wall"),
        (MAP, "[((3,3),[])]", "in water"),
        (MAP, &ONE.replace("(1,3)", "\n(4,1)"), "line 2: the destination is off the board"),
        (
            MAP,
            &ONE.replace("}", "},\nMk {uid=7,dest=(1,1),weight=1}"),
            "line 2: uid 7 repeats that of line 1",
        ),
        (MAP, &ONE.replace("=5", "=1000000001"), "weight from 0 to 1000000000"),
        (MAP, "[((2,1),[])\n((2,1),[])]", "line 2: expected `,` or `]`"),
        (MAP, &ONE[..30], "the end of the file"),
        (MAP, &format!("{ONE}é"), "expected the end of the file"),
        (MAP, "[]", "no package"),
        (MAP, &many(10_001), "line 10001: a game has at most"),
    ] {
        let error = rules(map, packages).validate().unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
