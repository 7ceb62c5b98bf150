//! Assembled warriors, as pMARS prints them.

use arena_corewar::{Assembly, Instruction, Parameters, Word};
use arena_text::excerpt;

pub(super) fn name_and_author(assembly: &Assembly) -> [String; 2] {
    [(&assembly.name, "Unknown"), (&assembly.author, "Anonymous")].map(|(text, default)| {
        excerpt(text.as_deref().filter(|it| !it.is_empty()).unwrap_or(default), 255)
    })
}

/// A listing, or else a load file. It lacks its last line break.
pub(super) fn of(assembly: &Assembly, parameters: &Parameters, is_load_file: bool) -> String {
    let ([name, author], warrior) = (name_and_author(assembly), &assembly.warrior);
    let (has_code, only_88) = (!warrior.code.is_empty(), parameters.only_88);
    let mut lines = Vec::new();
    if is_load_file {
        lines.push(directive("ORG", warrior.start.into()));
    } else {
        let length = warrior.code.len();
        lines.push(format!("Program \"{name}\" (length {length}) by \"{author}\"\n"));
        lines.extend((has_code && !only_88).then(|| "       ORG      START".to_owned()));
    }
    lines.extend(warrior.code.iter().enumerate().map(|(address, instruction)| {
        let is_start = address == usize::from(warrior.start) && !is_load_file;
        line(if is_start { "START" } else { "" }, instruction, parameters)
    }));
    lines.extend((has_code && only_88).then(|| "       END      START".to_owned()));
    if is_load_file {
        lines.extend(assembly.pin.map(|(_, pin)| directive("PIN", pin)));
    }
    lines.push(if is_load_file { "       END" } else { "" }.to_owned());
    lines.join("\n")
}

fn directive(name: &str, value: i64) -> String {
    format!("       {name}     {value:>6}")
}

fn line(label: &str, &Instruction { word, a, b }: &Instruction, parameters: &Parameters) -> String {
    let (Word { opcode, modifier, a_mode, b_mode }, size) = (word, i64::from(parameters.core_size));
    let [a, b] = [a, b].map(i64::from).map(|it| if it > size / 2 { it - size } else { it });
    let modifier = if parameters.only_88 { String::new() } else { format!(".{}", modifier.name()) };
    let (opcode, a_mode, b_mode) = (opcode.name(), a_mode.name(), b_mode.name());
    format!("{label:<7}{opcode}{modifier:<3} {a_mode}{a:>6}, {b_mode}{b:>6}     ")
}
