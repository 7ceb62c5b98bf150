use arena_corewar::{Class, Contender, Corewar};
use arena_game::{Assembled, Game, Rules, Seed, Viewable};

use crate::source;

fn admit(rules: &Corewar, text: &str, class: Option<&str>) -> Result<Contender, String> {
    rules.assemble(&source(text), class).map(|entry| entry.action)
}

#[test]
fn the_class_comes_from_the_entry_then_the_tag_then_the_rules() {
    use Class::{LimitedProcesses as Lp, Standard};
    let class = |tag: &str, entry, class| {
        admit(&Corewar { class, ..Corewar::default() }, &format!("{tag} / jmp 0"), entry)
            .map(|it| it.class)
    };
    for tag in [";redcode-94", ";redcode-94nop quiet", ";REDCODE-94b", ";redcode-b", ";redcode 94"]
    {
        assert_eq!(class(tag, None, Some(Lp)), Ok(Standard), "{tag}");
    }
    assert_eq!(
        [";redcode-lp", ";redcode-94LP"].map(|tag| class(tag, None, None)),
        [Ok(Lp), Ok(Lp)]
    );
    assert_eq!(class(";redcode-94", Some("lp"), None), Ok(Lp));
    assert!(class(";redcode-94", Some("88"), None).unwrap_err().contains("neither"));
    for tag in ["", ";redcode", ";redcode-94x", ";redcode-94/lp"] {
        assert!(class(tag, None, None).unwrap_err().contains("`;redcode-94`"), "{tag}");
        assert_eq!(class(tag, None, Some(Lp)), Ok(Lp));
    }
}

#[test]
fn the_hill_refuses_what_its_rules_forbid() {
    // Source, and the start of the refusal under the usual rules and under strict ones.
    for (text, usual, strict) in [
        (";redcode-94 / for 200 / jmp 0 / rof", "", ""),
        (";redcode-94 / for 201 / jmp 0 / rof", "line 3: the warrior has more", "line 3"),
        (";redcode-94 / pin 1 / jmp 0", "line 2: PIN", "line 2: PIN"),
        (";redcode-94 / n equ MAXPROCESSES / jmp n", "line 3: MAXPROCESSES", "line 3"),
        (";redcode-94 / for MAXPROCESSES>8 / jmp 0 / rof", "line 2: MAXPROCESSES", "line 2"),
        (";redcode-lp / ;assert MAXPROCESSES==8 / jmp 0", "", "line 2: MAXPROCESSES"),
        (";redcode-94 / ;assert MAXPROCESSES==8 / jmp 0", "line 2: the warrior asserts", "line 2"),
        (";redcode-94 / ;PIN and MAXPROCESSES / jmp 0", "", ""),
        (";redcode-94nop / jmp 0", "", "line 1: under strict"),
        ("Dear hill, / ;redcode-94 / jmp 0", "", "line 2: under strict"),
        (";redcode-94 / only words", "line 1: the warrior has no", "line 1"),
    ] {
        for (strict, expected) in [(false, usual), (true, strict)] {
            let refusal = admit(&Corewar { strict, ..Corewar::default() }, text, None)
                .err()
                .unwrap_or_default();
            assert!(
                refusal.starts_with(expected) && refusal.is_empty() == expected.is_empty(),
                "{text}: {refusal}"
            );
        }
    }
}

#[test]
fn the_process_limit_follows_from_the_classes() {
    let rules = Corewar { cycles: 1, ..Corewar::default() };
    let limits = |classes: [&str; 2]| {
        let actions = classes.map(|class| vec![admit(&rules, "jmp 0", Some(class)).unwrap()]);
        let limit = |position| {
            let mut game = rules.start(Seed::from_text("").derive("test", position), 2);
            assert_eq!(game.advance(&actions), []);
            serde_json::to_value(game.scene(None)).unwrap()["process_limit"].as_u64().unwrap()
        };
        let limits: Vec<u64> = (0..300).map(limit).collect();
        (*limits.iter().min().unwrap(), *limits.iter().max().unwrap())
    };
    assert_eq!([["94"; 2], ["lp"; 2], ["94", "lp"]].map(limits), [(8000, 8000), (8, 8), (40, 120)]);
}

#[test]
fn it_conforms() {
    let rules = Corewar { rounds: 6, cycles: 3000, ..Corewar::default() };
    arena_game::conformance::check(&rules, |(), rng| {
        let text = format!(";redcode-94 / add #{}, 3 / mov 2, @2 / jmp -2", 4 * rng.below(2000));
        let sound = admit(&rules, &text, None).unwrap();
        let mut unsound = sound.clone();
        unsound.warrior.code[0].a = 8000;
        vec![sound, unsound]
    });
}

#[test]
fn a_hill_with_its_own_process_limit_needs_no_classes() {
    let rules = Corewar { processes: Some(80), ..Corewar::default() };
    let text = ";redcode-nano / ;assert MAXPROCESSES == 80 / spl 0, MAXPROCESSES / jmp -1";
    let contender = admit(&rules, text, None).unwrap();
    assert_eq!(contender.warrior.code[0].b, 80);

    let limited = Contender { class: Class::LimitedProcesses, ..contender.clone() };
    let mut game = rules.start(Seed::from_text("nano"), 2);
    game.advance(&[vec![contender], vec![limited]]);
    assert_eq!(serde_json::json!(game.scene(None))["processes"], serde_json::json!([80, 80]));

    for wrong in
        [Corewar { strict: true, ..rules.clone() }, Corewar { processes: Some(0), ..rules }]
    {
        assert!(wrong.validate().unwrap_err().to_string().contains("processes"));
    }
}
