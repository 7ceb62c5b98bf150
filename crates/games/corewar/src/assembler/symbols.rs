//! What names stand for, and replacing them.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::rc::Rc;

use super::expression::{self, Registers};
use super::source::{MAX_TOKEN_CHARS, Token};
use crate::Parameters;

/// Characters that macros may read and produce in all.
const MAX_WORK: usize = 4_000_000;
/// `EQU`s and `FOR`s within each other.
pub(super) const MAX_DEPTH: usize = 100;

/// The lines of an `EQU`.
pub(super) type Text = Rc<Vec<Vec<Token>>>;

#[derive(Clone)]
pub(super) enum Symbol {
    /// The number of an instruction.
    Label(usize),
    Text(Text),
    Constant(i64),
    CurrentLine,
}

pub(super) struct Symbols {
    pub table: BTreeMap<Rc<str>, Symbol>,
    /// Those of the `FOR`s that are running, the outermost first.
    pub counters: Vec<(Option<Rc<str>>, i64)>,
    /// Set whenever an expression reads `MAXPROCESSES`.
    pub has_read_max_processes: bool,
    registers: Registers,
    work: usize,
}

impl Symbols {
    pub(super) fn new(parameters: &Parameters) -> Self {
        let constants = [
            ("CORESIZE", parameters.core_size),
            ("MAXPROCESSES", parameters.processes),
            ("MAXCYCLES", parameters.cycles),
            ("MAXLENGTH", parameters.length),
            ("MINDISTANCE", parameters.distance),
            ("PSPACESIZE", parameters.pspace_size),
            ("ROUNDS", parameters.rounds),
            ("WARRIORS", parameters.warriors),
            ("READLIMIT", parameters.core_size),
            ("WRITELIMIT", parameters.core_size),
            ("VERSION", 94),
        ];
        let constants =
            constants.map(|(name, value)| (name.into(), Symbol::Constant(value.into())));
        Self {
            table: constants.into_iter().chain([("CURLINE".into(), Symbol::CurrentLine)]).collect(),
            counters: Vec::new(),
            has_read_max_processes: false,
            registers: Registers::new(if parameters.presets_registers {
                parameters.warriors
            } else {
                0
            }),
            work: 0,
        }
    }

    pub(super) fn spend(&mut self, characters: usize) -> Result<(), String> {
        self.work += characters + 1;
        if self.is_spent() {
            return Err(format!(
                "the macros expand to more than {MAX_WORK} characters, which is the limit"
            ));
        }
        Ok(())
    }

    pub(super) fn is_spent(&self) -> bool {
        self.work > MAX_WORK
    }

    pub(super) fn text_of(&self, token: &Token) -> Option<Text> {
        let Token::Name(name) = token else { return None };
        if let Symbol::Text(text) = self.table.get(name)? { Some(text.clone()) } else { None }
    }

    /// Writes each counter as two digits, and joins it to a name that has `&` between them.
    ///
    /// A modifier is left alone, so `mov.i` works within `i for`.
    pub(super) fn apply_counters(&mut self, tokens: &[Token]) -> Result<Vec<Token>, String> {
        self.spend(length(tokens) + tokens.len() * self.counters.len())?;
        let mut applied = Vec::with_capacity(tokens.len());
        for token in tokens {
            let is_named = |(name, _): &&(Option<Rc<str>>, i64)| matches!((name, token), (Some(name), Token::Name(it)) if name == it);
            match (self.counters.iter().rfind(is_named), &mut applied[..]) {
                (None, _) | (_, [.., Token::Sign('.')]) => applied.push(token.clone()),
                (Some((_, count)), [.., Token::Name(name), Token::Sign('&')])
                    if name.len() < MAX_TOKEN_CHARS =>
                {
                    *name = format!("{name}{count:02}").into();
                    applied.pop();
                }
                (Some((_, count)), _) => applied.push(Token::Digits(format!("{count:02}").into())),
            }
        }
        Ok(applied)
    }

    /// Replaces the `EQU`s that are known by now. A line break within one is `Sign('\n')`.
    pub(super) fn expand(&mut self, tokens: &[Token]) -> Result<Vec<Token>, String> {
        let mut expanded = Vec::new();
        self.expand_into(tokens, &mut Vec::new(), &mut expanded).map(|()| expanded)
    }

    /// `open` are the `EQU`s that are being replaced.
    fn expand_into(
        &mut self,
        tokens: &[Token],
        open: &mut Vec<Token>,
        into: &mut Vec<Token>,
    ) -> Result<(), String> {
        for token in self.apply_counters(tokens)? {
            let is_modifier = into.last() == Some(&Token::Sign('.'));
            let Some(text) = self.text_of(&token).filter(|_| !is_modifier) else {
                into.push(token);
                continue;
            };
            check_nesting(&token, open)?;
            open.push(token);
            for (index, line) in text.iter().enumerate() {
                into.extend((index > 0).then_some(Token::Sign('\n')));
                self.expand_into(line, open, into)?;
            }
            open.pop();
        }
        Ok(())
    }

    /// The value of expanded `tokens`, with labels counted from `origin`, in instruction `line`.
    ///
    /// Names become numbers in the text before it is read, so `1 2` is 12, as in pMARS.
    pub(super) fn evaluate(
        &mut self,
        tokens: &[Token],
        origin: usize,
        line: usize,
    ) -> Result<i64, String> {
        let mut text = String::new();
        for token in tokens {
            let _ = match token {
                Token::Name(name) => match self.table.get(name) {
                    Some(&Symbol::Label(at)) => write!(text, "{}", at as i64 - origin as i64),
                    Some(Symbol::CurrentLine) => write!(text, "{line}"),
                    Some(Symbol::Constant(value)) => {
                        self.has_read_max_processes |= &**name == "MAXPROCESSES";
                        write!(text, "{value}")
                    }
                    _ if name.len() == 1 => write!(text, "{name}"),
                    _ => {
                        self.spend(self.table.len())?;
                        return Err(self.undefined(name));
                    }
                },
                _ => write!(text, "{token}"),
            };
        }
        self.spend(text.len())?;
        expression::evaluate(&text, &mut self.registers)
    }

    fn undefined(&self, name: &str) -> String {
        match self.table.keys().find(|other| other.eq_ignore_ascii_case(name)) {
            Some(other) => {
                format!("`{name}` is not defined; case matters, so did you mean `{other}`?")
            }
            None => format!("`{name}` is not defined"),
        }
    }
}

/// Checks that the `EQU` called `name` may be replaced within those that are `open`.
pub(super) fn check_nesting(name: &Token, open: &[Token]) -> Result<(), String> {
    if open.contains(name) {
        Err(format!("`{name}` is defined in terms of itself"))
    } else if open.len() >= MAX_DEPTH {
        Err(format!("EQUs are nested more than {MAX_DEPTH} deep"))
    } else {
        Ok(())
    }
}

/// In characters.
pub(super) fn length(tokens: &[Token]) -> usize {
    let length = |token: &Token| match token {
        Token::Name(text) | Token::Digits(text) => text.len(),
        Token::Sign(_) => 1,
    };
    tokens.iter().map(length).sum()
}
