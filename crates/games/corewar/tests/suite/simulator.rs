use arena_corewar::{
    Battle, Instruction, Mode, Modifier, Opcode, Parameters, Placement, Warrior, Word, assemble,
};
use arena_game::{Rng, Seed};

use crate::plain::PlainBattle;
use crate::source;

const IDLE: &str = "jmp 0";

fn battle(parameters: Parameters, texts: [&str; 2], position: u32) -> Battle {
    let assemblies = texts.map(|text| assemble(&source(text), &parameters).unwrap());
    let warriors = assemblies.each_ref().map(|it| (&it.warrior, it.pin.map(|pin| pin.1)));
    Battle::new(parameters, &warriors, Placement::Drawn(position))
}

fn winners(mut battle: Battle, rounds: usize) -> Vec<Option<usize>> {
    (0..rounds).map(|_| battle.play_round().winner()).collect()
}

#[test]
fn the_second_warrior_is_placed_as_pmars_places_it() {
    let places = |position| {
        let mut battle = battle(
            Parameters { distance: 200, cycles: 1, ..Parameters::default() },
            [IDLE; 2],
            position,
        );
        [(); 4].map(|()| (battle.places().last().unwrap().start, battle.skip_round()).0)
    };
    assert_eq!((places(4000), places(200)), ([4000, 3198, 7010, 2642], [200; 4]));
}

#[test]
fn the_warriors_take_turns_to_move_first_and_dying_on_the_last_cycle_loses() {
    let with_cycles =
        |cycles| battle(Parameters { cycles, ..Parameters::default() }, ["nop 0"; 2], 4000);
    assert_eq!(winners(with_cycles(2), 3), [Some(1), Some(0), Some(1)]);
    assert_eq!(winners(with_cycles(1), 1), [None]);
}

#[test]
fn each_rule_of_execution() {
    // A program, how many cycles it runs, a cell, what that then holds, and its processes.
    let cases: &[(&str, u32, usize, &str, &[usize])] = &[
        ("mov 5, 0", 1, 0, "DAT.F $0, $0", &[1]),
        ("spl 5 / spl 5", 1, 0, "SPL.B $5, $0", &[1, 5]),
        ("spl 0 / jmp 0", 3, 0, "SPL.B $0, $0", &[1, 1, 0]),
        ("spl 0 / jmp 0", 8, 0, "SPL.B $0, $0", &[1, 1, 1]),
        ("div.f 1, 2 / dat 0, 2 / dat 7, 9", 1, 2, "DAT.F $7, $4", &[]),
        ("mod.x 1, 2 / dat 0, 2 / dat 7, 9", 1, 2, "DAT.F $1, $9", &[]),
        ("jmn.f 5, 1 / dat 0, 1", 1, 1, "DAT.F $0, $1", &[5]),
        ("jmz.f 5, 1 / dat 0, 1", 1, 1, "DAT.F $0, $1", &[1]),
        ("djn.f 5, 1 / dat 1, 0", 1, 1, "DAT.F $0, $7999", &[5]),
        ("seq 1, 2 / cmp 0, 0 / seq 0, 0", 1, 1, "CMP.I $0, $0", &[1]),
        ("cmp.f 1, 2 / cmp 0, 0 / seq 0, 0", 1, 1, "CMP.I $0, $0", &[2]),
        ("mov >1, 2 / dat 0, 0", 1, 2, "DAT.F $0, $0", &[1]),
        ("add.b >0, #1 / dat 0, 10", 1, 0, "ADD.B >0, #12", &[1]),
        ("jmp <0, #0", 1, 0, "JMP.B <0, #7999", &[7999]),
        ("ldp.x 1, 1 / dat 3, 500", 1, 1, "DAT.F $3, $7999", &[1]),
        ("stp.ab #9, #501 / ldp.a #1, 1", 2, 2, "DAT.F $9, $0", &[2]),
        ("stp.ab #9, #0 / ldp.a #0, 1", 2, 2, "DAT.F $9, $0", &[2]),
    ];
    for &(text, cycles, address, cell, processes) in cases {
        let parameters = Parameters { processes: 3, ..Parameters::default() };
        let snapshot = battle(parameters, [text, IDLE], 4000).preview(cycles, &mut ());
        assert_eq!(
            (&*snapshot.core[address].to_string(), &*snapshot.processes[0]),
            (cell, processes),
            "{text}"
        );
    }
}

#[test]
fn cell_0_of_pspace_tells_of_the_last_round() {
    let parameters = Parameters { cycles: 10, ..Parameters::default() };
    for (texts, expected) in [([IDLE, "dat 0"], [1, 0]), ([IDLE, IDLE], [2, 2])] {
        let mut battle = battle(parameters, texts, 4000);
        battle.play_round();
        assert_eq!(battle.pspaces().step_by(500).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_pin_shares_pspace() {
    // The second warrior lives only if it reads what the first wrote.
    let winner = |pin: &str| {
        let reader = format!("{pin} / nop 0 / ldp #7, 1 / jmn 0, #0");
        winners(
            battle(Parameters::default(), [&format!("{pin} / stp #1, #7 / jmp 0"), &reader], 4000),
            1,
        )[0]
    };
    assert_eq!((winner("pin 1"), winner("")), (None, Some(0)));
}

fn random_warrior(rng: &mut Rng, parameters: &Parameters) -> Warrior {
    let size = parameters.core_size as usize;
    // More splits and jumps than chance would give keep it alive.
    let lively = [Opcode::Spl, Opcode::Spl, Opcode::Mov, Opcode::Jmp, Opcode::Djn];
    let number = |rng: &mut Rng| match rng.below(4) {
        0 => rng.below(size) as u16,
        _ => ((4 * size + rng.below(7) - 3) % size) as u16,
    };
    let length = 1 + rng.below(parameters.length as usize);
    let instruction = |_| {
        let opcodes = if rng.below(2) == 0 { Opcode::ALL } else { &lively };
        let modifiers = if rng.below(2) == 0 { Modifier::ALL } else { &[Modifier::I] };
        let word = Word {
            opcode: *rng.choose(opcodes).unwrap(),
            modifier: *rng.choose(modifiers).unwrap(),
            a_mode: *rng.choose(Mode::ALL).unwrap(),
            b_mode: *rng.choose(Mode::ALL).unwrap(),
        };
        Instruction { word, a: number(rng), b: number(rng) }
    };
    let mut warrior = Warrior { code: (0..length).map(instruction).collect(), start: 0 };
    match rng.below(2) {
        0 => warrior.code[0] = "SPL.B #0, $0".parse().unwrap(),
        _ => warrior.start = rng.below(length) as u16,
    }
    warrior
}

/// Plays both simulators, and gives how many rounds were ties.
fn compare(parameters: Parameters, warriors: [&Warrior; 2], position: u32) -> u32 {
    assert_eq!(parameters.validate(), Ok(()));
    let mut tuned =
        Battle::new(parameters, &warriors.map(|it| (it, None)), Placement::Drawn(position));
    let mut plain = PlainBattle::new(parameters, warriors, position);
    let round = |_| {
        let (round, end) = plain.play_round();
        assert!(tuned.preview(parameters.cycles, &mut ()) == end, "{parameters:?} {warriors:?}");
        assert_eq!(tuned.play_round(), round, "{parameters:?} {warriors:?}");
        assert!(tuned.pspaces().eq(plain.pspaces.concat()), "{parameters:?} {warriors:?}");
        u32::from(round.winner().is_none())
    };
    (0..parameters.rounds).map(round).sum()
}

#[test]
fn the_tuned_simulator_agrees_with_the_plain_one_on_random_programs() {
    let (mut rng, mut ties) = (Seed::from_text("mars").rng(), 0);
    for case in 0..6000 {
        let core_size = match case % 100 {
            0 => 65_534,
            1..10 => 8000,
            _ => 2 + rng.below(200) as u32,
        };
        let length = 1 + rng.below(12.min(core_size as usize / 2)) as u32;
        let parameters = Parameters {
            core_size,
            length,
            distance: length,
            cycles: 1 + rng.below(if case % 7 == 0 { 6000 } else { 1200 }) as u32,
            processes: *rng.choose(&[1, 2, 8, 100, 8000]).unwrap(),
            pspace_size: 1 + rng.below(core_size as usize) as u32,
            rounds: 3,
            ..Parameters::default()
        };
        let warriors = [(); 2].map(|()| random_warrior(&mut rng, &parameters));
        ties += compare(parameters, warriors.each_ref(), length + rng.below(1 << 30) as u32);
    }
    assert!((1000..17_000).contains(&ties), "both endings are common: {ties}");
}

#[test]
fn they_agree_when_the_core_runs_out_of_ways_to_end_a_round() {
    let parameters = Parameters {
        core_size: 200,
        cycles: 5000,
        pspace_size: 9,
        rounds: 20,
        ..Parameters::default()
    };
    let parameters = Parameters { length: 10, distance: 10, ..parameters };
    // The first fills the core with harmless words, and the second keeps writing p-space.
    let sweeper = "mov 2, >3 / djn -1, #190 / jmp 0 / jmp 0, 1";
    for other in ["mov 0, 1", "stp.b 1, #3 / jmp -1, >0", "djn 0, #0 / div #0, 1"] {
        let warriors =
            [sweeper, other].map(|it| assemble(&source(it), &parameters).unwrap().warrior);
        compare(parameters, warriors.each_ref(), 90);
    }
}

#[test]
fn warriors_are_kept_apart_however_crowded_the_core_is() {
    let idle = assemble(&source(IDLE), &Parameters::default()).unwrap().warrior;
    for (warriors, core_size) in [(1, 100), (3, 300), (3, 8000), (10, 1100), (36, 3600), (36, 8000)]
    {
        let parameters =
            Parameters { warriors, core_size, pspace_size: 1, ..Parameters::default() };
        assert_eq!(parameters.validate(), Ok(()));
        let mut battle = Battle::new(
            parameters,
            &vec![(&idle, None); warriors as usize],
            Placement::Drawn(4000),
        );
        for _ in 0..200 {
            let mut places =
                Vec::from_iter(battle.places().map(|it| it.start).chain([core_size as usize]));
            places.sort();
            assert!(
                places[0] == 0 && places.windows(2).all(|it| it[1] - it[0] >= 100),
                "{places:?}"
            );
            battle.skip_round();
        }
    }
}

#[test]
fn they_agree_when_the_queues_are_as_long_as_they_can_be() {
    let parameters =
        Parameters { processes: 65_534, cycles: 300_000, rounds: 2, ..Parameters::default() };
    let texts = ["spl 0 / spl -1 / jmp -2", "spl 0 / mov 2, <-1 / spl -2"];
    let warriors = texts.map(|text| assemble(&source(text), &parameters).unwrap().warrior);
    compare(parameters, warriors.each_ref(), 4000);
}
