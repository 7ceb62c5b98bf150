//! Names that people choose, and telling when two would be taken for one.

use std::collections::BTreeMap;

use arena_text::{excerpt, printable};
use arena_tournament::config::check_name;
use unicode_normalization::UnicodeNormalization;

/// Shows as a space, though Unicode does not class it as one.
const BRAILLE_BLANK: char = '\u{2800}';

/// Names, no two of which look the same.
#[derive(Default)]
pub(crate) struct Names {
    by_likeness: BTreeMap<String, String>,
    /// By name, the highest number that has been put after it.
    numbered: BTreeMap<String, u32>,
}

impl Names {
    /// The name that `name` repeats, if any.
    pub(crate) fn twin_of(&self, name: &str) -> Option<&str> {
        likenesses(name).iter().find_map(|key| self.by_likeness.get(key)).map(String::as_str)
    }

    pub(crate) fn insert(&mut self, name: &str) {
        self.by_likeness.extend(likenesses(name).map(|key| (key, name.to_owned())));
    }

    pub(crate) fn remove(&mut self, name: &str) {
        likenesses(name).iter().for_each(|key| drop(self.by_likeness.remove(key)));
    }

    /// Adds `name`, with a number after it if that is needed.
    pub(crate) fn claim_like(&mut self, name: &str) -> String {
        let (stem, mut free) = (String::from_iter(name.chars().take(56)), name.to_owned());
        while self.twin_of(&free).is_some() {
            let number = self.numbered.entry(stem.clone()).or_insert(1);
            *number += 1;
            free = format!("{} {number}", stem.trim_end());
        }
        self.insert(&free);
        free
    }
}

/// Equal for most names that look the same, and so a key to find one by.
pub(crate) fn key(name: &str) -> String {
    let [key, _] = likenesses(name);
    key
}

impl<S: AsRef<str>> FromIterator<S> for Names {
    fn from_iter<I: IntoIterator<Item = S>>(given: I) -> Self {
        let mut names = Self::default();
        given.into_iter().for_each(|name| names.insert(name.as_ref()));
        names
    }
}

/// Evens out the spacing and the encoding of accents, or says why `name` will not do.
pub(crate) fn tidy(name: &str) -> Result<String, String> {
    let name = single_spaced(&name.replace('\u{feff}', "").nfc().collect::<String>());
    let problem = if likenesses(&name)[0].is_empty() {
        return Err("the name is empty".to_owned());
    } else if let Err(error) = check_name(&name) {
        return Err(format!("the {}", error.to_string().replace('`', "")));
    } else if printable(&name) != name {
        "holds a character that changes the direction of text; remove it"
    } else if name.to_lowercase().starts_with("builtin:") {
        "would be taken for a built-in bot; choose another"
    } else {
        return Ok(name);
    };
    Err(format!("the name \"{}\" {problem}", excerpt(name, 200)))
}

/// Folding case before and after catches both `б` for `Б` and a Cyrillic `В` for `B`.
fn likenesses(name: &str) -> [String; 2] {
    let fold = |text: &str| text.to_uppercase().to_lowercase();
    let plain: String = name.nfkd().collect();
    [skeleton(&fold(&plain)), skeleton(&plain)].map(|it| single_spaced(&fold(&it)))
}

/// That of UTS 39, except that ASCII stays as it is: Arnie and Amie are two people.
fn skeleton(text: &str) -> String {
    let of = |it: char| match it {
        _ if it.is_ascii() => it.to_string(),
        _ => unicode_security::skeleton(&it.to_string()).collect(),
    };
    text.chars().map(of).collect()
}

fn single_spaced(text: &str) -> String {
    text.replace(BRAILLE_BLANK, " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_look_the_same_are_twins() {
        let names = Names::from_iter(["Zoë Bär", "Bob", "Борис", "Straße", "Arnie"]);
        for twin in [
            "ZOË BÄR",
            "Zoe\u{308}\u{a0} Bär",
            "B\u{200b}o\u{ad}b\u{3164}",
            "Bob \u{2060}",
            "ВОВ",
            "Ｂｏｂ",
            "борис",
            "STRASSE",
        ] {
            assert!(names.twin_of(twin).is_some(), "{twin:?}");
        }
        for other in ["Zoe Bar", "Amie", "Bob 2", "B0b"] {
            assert_eq!(names.twin_of(other), None, "{other:?}");
        }
    }

    #[test]
    fn a_name_must_show_and_stay_in_its_place() {
        assert_eq!(tidy("\u{feff} Zoe\u{308}\t Bär ").unwrap(), "Zoë Bär");
        for bad in ["", "\u{200b}\u{2800}", "a\u{202e}b", "a\x1b", "Builtin:rush", &"x".repeat(65)]
        {
            assert!(tidy(bad).is_err(), "{bad:?}");
        }
    }
}
