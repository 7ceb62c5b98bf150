//! Draws a profile as a flame graph.

use std::collections::BTreeMap;

use arena_text::{grouped, printable};
use maud::html;

const WIDTH: f64 = 1200.0;
const ROW: usize = 18;
/// Of a character in the font.
const ADVANCE: f64 = 7.3;
/// A narrower bar could not be seen.
const LEAST_WIDTH: f64 = 0.3;

/// One function, as it was called from the bar above it.
struct Bar<'a> {
    name: &'a str,
    depth: usize,
    /// In fuel.
    left: u64,
    width: u64,
}

/// An SVG picture, with callers above what they call. Each of `stacks` has `;` between its frames.
pub fn flame_graph(title: &str, stacks: &BTreeMap<String, u64>) -> String {
    let total = stacks.values().sum::<u64>().max(1) as f64;
    let scaled = |fuel: u64| WIDTH * fuel as f64 / total;
    let mut bars = bars(stacks);
    bars.retain(|it| scaled(it.width) >= LEAST_WIDTH);
    let height = ROW * (3 + bars.iter().map(|it| it.depth).max().unwrap_or(0));
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox=(format!("0 0 {WIDTH} {height}")) font-family="monospace" font-size="12" {
            rect width="100%" height="100%" fill="#fff" {}
            text x="4" y="20" font-size="15" { (printable(title)) }
            @for Bar { name, depth, left, width } in bars {
                @let (x, y, name) = (scaled(left), ROW * (depth + 2), printable(name));
                g {
                    title { (name) "\n" (grouped(width)) " fuel, " (format!("{:.1}%", 100.0 * width as f64 / total)) }
                    rect x=(format!("{x:.1}")) y=(y) width=(format!("{:.1}", scaled(width))) height=(ROW) fill=(colour(&name)) stroke="#fff" stroke-width="0.5" {}
                    text x=(format!("{:.1}", x + 3.0)) y=(y + 13) { (label(&name, scaled(width))) }
                }
            }
        }
    };
    // XML has no way to write these two.
    picture.into_string().replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn bars(stacks: &BTreeMap<String, u64>) -> Vec<Bar<'_>> {
    let mut stacks = Vec::from_iter(
        stacks.iter().map(|(stack, &fuel)| (Vec::from_iter(stack.split(';')), fuel)),
    );
    stacks.sort_unstable();
    // The places in `bars` of the last stack's frames.
    let (mut bars, mut open, mut left) = (Vec::<Bar>::new(), Vec::<usize>::new(), 0);
    for (frames, fuel) in stacks {
        open.truncate(
            open.iter().zip(&frames).take_while(|&(&bar, &name)| bars[bar].name == name).count(),
        );
        for &name in &frames[open.len()..] {
            bars.push(Bar { name, depth: open.len(), left, width: 0 });
            open.push(bars.len() - 1);
        }
        open.iter().for_each(|&bar| bars[bar].width += fuel);
        left += fuel;
    }
    bars
}

/// As much of `name` as fits. Of a path, the end says most.
fn label(name: &str, width: f64) -> String {
    let (room, length) = (((width - 6.0) / ADVANCE) as usize, name.chars().count());
    match room {
        _ if length <= room => name.to_owned(),
        ..3 => String::new(),
        _ if name.contains("::") => {
            ['…'].into_iter().chain(name.chars().skip(length + 1 - room)).collect()
        }
        _ => name.chars().take(room - 1).chain(['…']).collect(),
    }
}

/// Blue for the host's fees, and otherwise a warm one that follows from the name.
fn colour(name: &str) -> String {
    let hue = if name.starts_with("[fee") {
        205
    } else {
        name.bytes().map(usize::from).sum::<usize>() % 55
    };
    format!("hsl({hue}, 85%, 72%)")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bar_spans_what_its_function_calls_and_a_name_stays_text() {
        let stacks = [("a", 1), ("a b", 8), ("a;<b>", 2), ("a;c;a", 4)]
            .map(|(stack, fuel)| (stack.to_owned(), fuel))
            .into();
        let drawn =
            Vec::from_iter(bars(&stacks).iter().map(|it| (it.name, it.depth, it.left, it.width)));
        assert_eq!(
            drawn,
            [("a", 0, 0, 7), ("<b>", 1, 1, 2), ("c", 1, 3, 4), ("a", 2, 3, 4), ("a b", 0, 7, 8)]
        );
        let picture = flame_graph("<x>", &stacks);
        assert!(
            picture.contains("&lt;b&gt;") && !picture.contains("<b>") && !picture.contains("<x>")
        );
    }
}
