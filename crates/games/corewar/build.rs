//! Writes the simulator's dispatch: a tree of comparisons, with the commonest words nearest the root.
//!
//! CPUs predict these far better than one jump through a table, which makes battles a fifth faster.

use std::path::PathBuf;
use std::{env, fs, io};

/// This many words are inlined into the main loop. The others share one function.
const INLINED: usize = 96;

/// What to run for a routine's number, and how often that is needed.
#[derive(Clone)]
struct Leaf {
    code: String,
    weight: u32,
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=common_words.txt");
    let text = fs::read_to_string("common_words.txt")?;
    let fields: Vec<&str> =
        text.lines().filter(|it| !it.starts_with('#')).flat_map(str::split_whitespace).collect();
    let entries = fields.as_chunks().0;

    let leaf = |(number, [_, weight]): (usize, &[&str; 2])| Leaf {
        code: format!("specialised::<{number}>(step)"),
        weight: weight.parse().expect("a number follows each word"),
    };
    let mut common: Vec<Leaf> = entries.iter().enumerate().map(leaf).collect();
    let mut rare = common.split_off(INLINED);
    rare.extend(
        ["general(step)", "wrap(step)"].map(|code| Leaf { code: code.to_owned(), weight: 100 }),
    );
    common.push(Leaf {
        code: "call_rare(step)".to_owned(),
        weight: rare.iter().map(|it| it.weight).sum(),
    });
    let words: String = entries.iter().map(|[word, _]| format!("spelled(b{word:?}),")).collect();

    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(
        out.join("words.rs"),
        format!("const COMMON: [Word; {}] = [{words}];", entries.len()),
    )?;
    fs::write(out.join("common.rs"), tree(&common, 0))?;
    fs::write(out.join("rare.rs"), tree(&rare, INLINED))
}

/// Chooses among `leaves`, which are numbered from `first`, by splitting their weight evenly.
fn tree(leaves: &[Leaf], first: usize) -> String {
    let weight = |leaves: &[Leaf]| leaves.iter().map(|it| it.weight).sum::<u32>();
    let imbalance = |&at: &usize| weight(&leaves[..at]).abs_diff(weight(&leaves[at..]));
    match (1..leaves.len()).min_by_key(imbalance) {
        Some(at) => {
            let (low, high) = (tree(&leaves[..at], first), tree(&leaves[at..], first + at));
            format!("if routine < {} {{ {low} }} else {{ {high} }}", first + at)
        }
        None => leaves[0].code.clone(),
    }
}
