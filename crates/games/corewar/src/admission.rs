//! Which warriors the hill takes, and in which class.

use arena_game::{Assembled, AssembledBot};
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Assembly, Corewar, Diagnostic, MAX_SOURCE_BYTES, Warrior, assemble};

/// How many processes a warrior was written for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Class {
    /// 8000.
    #[default]
    #[serde(rename = "94")]
    Standard,
    /// 8.
    #[serde(rename = "lp")]
    LimitedProcesses,
}

/// An admitted warrior. It is a seat's one action, so a replay holds both.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Contender {
    pub class: Class,
    pub warrior: Warrior,
}

impl Class {
    pub(crate) fn processes(self) -> u32 {
        match self {
            Self::Standard => 8000,
            Self::LimitedProcesses => 8,
        }
    }

    fn parse(text: &str) -> Result<Self, String> {
        match &*text.trim().to_ascii_lowercase() {
            "94" => Ok(Self::Standard),
            "lp" => Ok(Self::LimitedProcesses),
            _ => Err(format!("the class {text:.20?} is neither \"94\" nor \"lp\"")),
        }
    }

    /// From what follows `;redcode`, if that names a hill with the usual core.
    fn of_tag(tag: &str) -> Option<Self> {
        match tag.trim_start_matches('-').split_whitespace().next()? {
            "94" | "94nop" | "94b" | "94m" | "b" => Some(Self::Standard),
            "lp" | "94lp" => Some(Self::LimitedProcesses),
            _ => None,
        }
    }
}

impl<'de> Deserialize<'de> for Class {
    /// Takes `94` without quotes too.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "the class must be \"94\" or \"lp\"")]
        enum Written {
            Number(u32),
            Text(String),
        }
        match Written::deserialize(deserializer)? {
            Written::Number(number) => Self::parse(&number.to_string()),
            Written::Text(text) => Self::parse(&text),
        }
        .map_err(serde::de::Error::custom)
    }
}

impl Assembled for Corewar {
    const EXTENSION: &'static str = "red";
    const MAX_SOURCE_BYTES: usize = MAX_SOURCE_BYTES;

    fn assemble(
        &self,
        source: &[u8],
        class: Option<&str>,
    ) -> Result<AssembledBot<Contender>, String> {
        let stated = class.map(Class::parse).transpose()?;
        let (class, assembly) = self.admit(source, stated).map_err(|error| error.to_string())?;
        let Assembly { warrior, name, author, warnings, .. } = assembly;
        Ok(AssembledBot {
            summary: format!(
                "{} warrior of length {}",
                match class {
                    _ if self.processes.is_some() => "a",
                    Class::Standard => "a 94",
                    Class::LimitedProcesses => "an LP",
                },
                warrior.code.len()
            ),
            title: name.filter(|name| !name.is_empty()),
            author: author.filter(|author| !author.is_empty()),
            warnings: warnings.iter().map(Diagnostic::to_string).collect(),
            action: Contender { class, warrior },
        })
    }
}

impl Corewar {
    fn admit(&self, source: &[u8], stated: Option<Class>) -> Result<(Class, Assembly), Diagnostic> {
        let class = self.class_of(source, stated)?;
        let assembly = assemble(source, &self.parameters(class.processes()))?;
        let forbidden = |line, what: &str| Err(Diagnostic::new(line, what));
        let max_processes =
            assembly.uses_max_processes.or(assembly.asserts_max_processes.filter(|_| self.strict));
        if let Some((line, _)) = assembly.pin {
            forbidden(line, "PIN is not allowed, since it would share p-space; remove it")
        } else if let Some(line) = max_processes.filter(|_| self.processes.is_none()) {
            forbidden(
                line,
                "MAXPROCESSES is not allowed, since the limit depends on the opponent; write a number",
            )
        } else if assembly.warrior.code.is_empty() {
            forbidden(1, "the warrior has no instructions")
        } else {
            Ok((class, assembly))
        }
    }

    fn class_of(&self, source: &[u8], stated: Option<Class>) -> Result<Class, Diagnostic> {
        const LINES: &str = "`;redcode-94` for 8000 processes, or `;redcode-lp` for 8";
        let tag = crate::assembler::tag(source)?;
        let (line, text) = tag.as_ref().map_or((1, ""), |tag| (tag.line, &tag.text));
        let tagged = Class::of_tag(&text.to_ascii_lowercase());
        if self.strict {
            let word = text.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
            let is_exact =
                tag.as_ref().is_some_and(|it| it.is_first) && matches!(&*word, "-94" | "-lp");
            let refusal = || {
                Diagnostic::new(line, format!("under strict rules the first line must be {LINES}"))
            };
            return tagged.filter(|_| is_exact).ok_or_else(refusal);
        }
        // With one limit for all, the class makes no difference.
        let any = self.processes.map(|_| Class::Standard);
        any.or(stated).or(tagged).or(self.class).ok_or_else(|| {
            let advice = match tag {
                Some(_) => "`;redcode` names no class that is clear; change this line to",
                None => "it has no class; add as its first line",
            };
            Diagnostic::new(line, format!("{advice} {LINES}. An organiser can instead set `class` on the entry, or `class` or `processes` in [rules]"))
        })
    }
}
