use arena_corewar::{Assembly, Diagnostic, Instruction, MAX_SOURCE_BYTES, Parameters};
use proptest::prelude::*;

use crate::{seeded, source};

fn assemble(bytes: &[u8]) -> Result<Assembly, Diagnostic> {
    arena_corewar::assemble(bytes, &Parameters::default())
}

fn listing(bytes: &[u8]) -> String {
    let code = assemble(bytes).unwrap().warrior.code;
    code.iter().map(Instruction::to_string).collect::<Vec<_>>().join(" / ")
}

/// Checks each instruction's B number.
#[track_caller]
fn check_numbers(cases: &[(&str, &[i32])]) {
    for (text, expected) in cases {
        let code = assemble(&source(text)).unwrap_or_else(|it| panic!("{text}: {it}")).warrior.code;
        let signed = |it: &Instruction| (i32::from(it.b) + 4000) % 8000 - 4000;
        assert_eq!(code.iter().map(signed).collect::<Vec<_>>(), *expected, "{text}");
    }
}

#[track_caller]
fn check_errors(cases: &[(&str, u32, &str)]) {
    for (text, line, words) in cases {
        let error = assemble(&source(text)).unwrap_err();
        assert!(error.line == *line && error.problem.contains(words), "{text:.60}: {error}");
    }
}

#[test]
fn arithmetic_is_c_in_64_bits() {
    check_numbers(&[
        ("dat 10-2*3-1 / dat 7/-2 / dat -7%3 / dat --1 / dat !5+1", &[3, -3, -1, 1, 1]),
        ("dat 1||0&&0 / dat 2==2<3 / dat 3>2>1 / dat 1+1>=2 / dat 1!=1", &[1, 0, 0, 1, 0]),
        (
            "dat 4000000000*4/4000000000 / dat 8001 / dat 010 / dat 1 2 / dat 1 < = 2",
            &[4, 1, 10, 12, 1],
        ),
    ]);
}

#[test]
fn an_undefined_letter_is_a_register() {
    check_numbers(&[
        ("dat a / dat (a=5)+a / dat A / dat (b=c=3)+c", &[0, 10, 5, 6]),
        ("dat w / dat s", &[2, 2]),
        ("dat a / a dat A", &[1, 0]),
        ("for (n=2) / dat n / rof", &[2, 2]),
    ]);
}

#[test]
fn labels_are_relative_and_may_stand_alone() {
    check_numbers(&[
        ("one: two dat end_ / alone / dat one / dat alone / end_ end", &[3, -1, -1]),
        ("low dat LOW / LOW dat low", &[1, -1]),
        ("x dat 1 / x dat 2 / dat x", &[1, -1]),
    ]);
    assert_eq!(assemble(&source("x dat 1 / x dat 2")).unwrap().warnings[0].line, 2);
}

#[test]
fn equ_is_textual() {
    check_numbers(&[
        ("x equ 1+2 / dat x*3", &[7]),
        ("dat late / late equ 4", &[4]),
        ("one / two equ 3 / dat one+two", &[6]),
        ("x equ dat 1 /  / equ dat 2 / x / here x+5 / dat here", &[1, 2, 1, 7, -2]),
        ("x equ 1 / equ dat 2 / dat x", &[1, 2]),
        ("x equ for 2 / equ dat 2 / equ rof / x", &[2, 2]),
        ("x equ CURLINE / dat x / dat x", &[0, 1]),
        ("x equ x / dat 1", &[1]),
    ]);
    assert_eq!(listing(&source("op equ mov / m equ # / x equ 1,2 / op.x m x")), "MOV.X #1, $2");
}

#[test]
fn for_repeats_counts_and_joins() {
    check_numbers(&[
        ("i for 2 / j for i / dat 10*i+j / rof / rof", &[11, 21, 22]),
        ("i for 2 / x&i dat x01 / rof / dat x02", &[0, -1, -1]),
        ("i for 1 / j for 1 / x&i&j dat i j / rof / rof / dat x0101", &[101, -1]),
        ("v01 equ 7 / v02 equ 9 / i for 2 / dat v&i / rof", &[7, 9]),
        ("x equ i*2 / i for 2 / dat x / rof", &[2, 4]),
        ("top / i / for 2 / dat top+10*i / rof", &[10, 19]),
        ("for 0 / any (text at all! / for 3 / rof / end / rof / dat 1", &[1]),
        ("for -1 / dat 2 / rof / dat 1 / for 3-CURLINE / dat 9 / rof", &[1, 9, 9]),
        ("for 5 / dat 1", &[1]),
    ]);
    assert_eq!(listing(&source("i for 1 / mov.i i,i / rof")), "MOV.I $1, $1");
}

#[test]
fn what_is_left_out_has_its_default() {
    for (text, expected) in [
        (
            "dat#9 / jmp 1 / spl <1 / nop 1",
            "DAT.F #0, #9 / JMP.B $1, $0 / SPL.B <1, $0 / NOP.F $1, $0",
        ),
        (
            "mov 1,2 / mov #1,#2 / mov 1,#2 / mov . i *1,}2",
            "MOV.I $1, $2 / MOV.AB #1, #2 / MOV.B $1, #2 / MOV.I *1, }2",
        ),
        ("add 1,2 / mod #1,2 / sub 1,#2", "ADD.F $1, $2 / MOD.AB #1, $2 / SUB.B $1, #2"),
        (
            "cmp 1,2 / seq 1,#2 / sne #1,2 / djn #1,2",
            "CMP.I $1, $2 / SEQ.B $1, #2 / SNE.AB #1, $2 / DJN.B #1, $2",
        ),
        ("ldp #1,2 / stp 1,2 / slt 1,2", "LDP.AB #1, $2 / STP.B $1, $2 / SLT.B $1, $2"),
    ] {
        assert_eq!(listing(&source(text)), expected);
    }
}

#[test]
fn the_last_org_wins_and_beats_end_unless_it_is_zero() {
    for (directives, start) in
        [("", 0), ("org 2 / org 1", 1), ("org 1 / end 2", 1), ("org 0 / end c", 2)]
    {
        let text = format!("dat 0 / dat 0 / c dat 0 / {directives}");
        assert_eq!(assemble(&source(&text)).unwrap().warrior.start, start, "{directives}");
    }
}

#[test]
fn the_parameters_are_predefined() {
    check_numbers(&[
        (
            "dat CORESIZE-1 / dat MAXPROCESSES/8 / dat MAXCYCLES/100 / dat MAXLENGTH",
            &[-1, 1000, 800, 100],
        ),
        (
            "dat MINDISTANCE / dat VERSION / dat WARRIORS / dat ROUNDS / dat PSPACESIZE",
            &[100, 94, 2, 1, 500],
        ),
    ]);
    assert_eq!(
        [8000, 8192, 55_440, 800, 17].map(Parameters::default_pspace_size),
        [500, 512, 3465, 50, 17]
    );
}

#[test]
fn only_the_text_between_redcode_lines_and_before_end_counts() {
    check_numbers(&[
        ("From: me (a@b) / ;redcode-94 / dat 1 / ;REDCODE / dat 2", &[1]),
        ("dat 1 / ; Redcode is fun / dat 2", &[1, 2]),
        ("dat 1 / end / Regards, (me) / ;assert 0", &[1]),
        ("dat 1\\ / +2 ;assert 0 / ;assert undefined", &[3]),
    ]);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = ";redcode\n;name Caf\u{e9}\n; AUTHOR  Me \nx\tmov\u{a0}0, x+1\n";
    let expected = assemble(text.as_bytes()).unwrap();
    assert_eq!((expected.name.as_deref(), expected.author.as_deref()), (Some("Café"), Some("Me")));
    let utf16 = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    for bytes in [
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{text}").into_bytes(),
        format!("{text}\x1a{}", "\0".repeat(200)).into_bytes(),
        text.chars().map(|it| it as u8).collect(),
        utf16().flat_map(u16::to_le_bytes).collect(),
        utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(assemble(&bytes).unwrap(), expected);
    }
}

#[test]
fn an_error_gives_its_line_and_cause() {
    check_errors(&[
        ("dat 0 / mov 1", 2, "MOV needs two operands"),
        ("dat", 1, "no operand"),
        ("dat 1,2,3", 1, "more than two"),
        ("mov.q 1,2", 1, "expected a modifier"),
        (" / mvo 1,2", 2, "`mvo` before `1`"),
        ("Loop dat 0 / jmp loop", 2, "did you mean `Loop`"),
        ("dat 0 && 1/0", 1, "division by zero"),
        ("dat (1", 1, "expected `)`"),
        ("dat 99999999999999999999", 1, "64 bits"),
        ("dat 0 / ;assert CORESIZE == 800", 2, "asserts CORESIZE==800"),
        ("dat 0 / rof", 2, "no FOR"),
        ("x equ 1 / x equ 2", 2, "defined already"),
        ("for 101 / dat 0 / rof", 2, "more than 100 instructions"),
    ]);
}

#[test]
fn hostile_source_is_refused() {
    let doubling: String = (0..60).map(|n| format!("m{} equ m{n} m{n} / ", n + 1)).collect();
    let chain: String = (0..500).map(|n| format!("m{} equ m{n} / ", n + 1)).collect();
    let labels: String = (0..20_000).map(|n| format!("l{n} org 0 / ")).collect();
    let lines = format!("m0 equ org 0 / {}", "equ org 0 / ".repeat(20_000));
    let long = format!("m0 equ {} / ", format!("{}+", "0".repeat(250)).repeat(1000));
    check_errors(&[
        ("xx equ yy / yy equ xx / dat xx", 3, "in terms of itself"),
        ("xx equ lab xx / xx", 2, "defined"),
        ("xx equ xx / xx", 2, "in terms of itself"),
        (&format!("m0 equ 1 / {doubling}dat m60"), 62, "the macros expand"),
        (&format!("dat m60 / m0 equ 1 / {doubling}"), 1, "the macros expand"),
        (&format!("{chain}dat m500"), 501, "nested more than"),
        (&format!("{lines}for 1000 / m0 / rof"), 20_003, "the macros expand"),
        (&format!("{long}for 1000 / ;assert m0 1 / rof"), 3, "the macros expand"),
        (
            &format!("for 1000000 / for 0 / {} / rof / rof", "a ".repeat(400_000)),
            2,
            "the macros expand",
        ),
        (&format!("for 1000000 / equ {} / rof", "1 ".repeat(400_000)), 2, "the macros expand"),
        (&format!("{labels}for 400000 / ;assert zz / rof"), 20_002, "the macros expand"),
        (&format!("dat {}1", "1\\ / ".repeat(300_000)), 1, "64 bits"),
        ("for 9000000000000000000 / rof", 1, "the macros expand"),
        ("for 99999 / for 99999 / rof / rof", 2, "the macros expand"),
        (&"for 1 / ".repeat(200), 101, "nested more than"),
        (&format!("dat {}1", "(".repeat(100_000)), 1, "nested more than"),
        (&format!("dat {}1", "-".repeat(100_000)), 1, "nested more than"),
        (&format!("dat {}1", "a=".repeat(100_000)), 1, "nested more than"),
        ("\0asm\x01\0\0\0", 1, "binary file"),
        (&"\x01a".repeat(100), 1, "binary file"),
        (&" ".repeat(MAX_SOURCE_BYTES + 1), 1, "over 1024 KiB"),
    ]);
    assert!(
        assemble(
            format!("{:MAX$}", "dat 0", MAX = 60_000)
                .repeat(17)
                .replace("dat 0 ", "\ndat 0")
                .as_bytes()
        )
        .is_ok()
    );
}

const PIECES: &[&str] = &[
    "\n",
    "\n",
    "\n",
    "\n",
    " ",
    "mov",
    "dat",
    "spl",
    "jmp",
    "equ",
    "for",
    "rof",
    "org",
    "end",
    "pin",
    "a",
    "i",
    "xx",
    "yy",
    "CURLINE",
    "MAXPROCESSES",
    "0",
    "1",
    "3",
    "9223372036854775807",
    ",",
    ".",
    ":",
    "&",
    "#",
    "<",
    "}",
    "*",
    "-",
    "/",
    "%",
    "(",
    ")",
    "=",
    "==",
    "&&",
    "\\",
    ";",
    ";assert",
    ";redcode",
    "\0",
    "é",
    "\r",
    "\nxx equ ",
    "\nyy equ ",
    "\ni for 3\n",
    "\nrof\n",
    "\nmov 1,",
    "\ndat ",
];

fn is_sound(result: Result<Assembly, Diagnostic>) -> bool {
    result.map_or_else(
        |error| error.line > 0 && !error.problem.is_empty(),
        |it| it.warrior.code.len() <= 100 && it.warrior.code.iter().all(|it| it.a.max(it.b) < 8000),
    )
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn fuzzing_with_tokens_gives_a_warrior_or_an_error(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..30)) {
        prop_assert!(is_sound(assemble(pieces.join(" ").as_bytes())));
    }

    #[test]
    fn fuzzing_with_bytes_does_too(changes in prop::collection::vec((0..94_usize, any::<u8>()), 0..4)) {
        let mut bytes = source("st equ (3+4)*2 / i for 2 / x&i mov.i #st,<x01 / rof / ;assert CORESIZE>1 / go: djn.f go,}-st%5 / end go ;c");
        changes.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        prop_assert!(is_sound(assemble(&bytes)));
    }
}
