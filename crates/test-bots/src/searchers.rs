//! For each kit, a bot that searches on every tick until the parameter `spare` is all the fuel left.

/// The text of the entry point, for a language that `arena new` knows.
pub fn source(language: &str) -> &'static str {
    match language {
        "rust" => include_str!("searchers/main.rs.txt"),
        "c" | "cpp" => include_str!("searchers/bot.c.txt"),
        "go" => include_str!("searchers/main.go.txt"),
        "python" => include_str!("searchers/bot.py.txt"),
        _ => include_str!("searchers/bot.ts.txt"),
    }
}
