//! The first pass: runs the macros, places the labels, and leaves a list of instructions.

use std::rc::Rc;

use super::source::{Content, Line, Token};
use super::symbols::{MAX_DEPTH, Symbol, Symbols, check_nesting, length};
use super::{Assembly, Diagnostic};
use crate::Opcode;

const MAX_WARNINGS: usize = 100;
const DIRECTIVES: [&str; 6] = ["equ", "for", "rof", "org", "end", "pin"];

/// What follows an opcode or a directive. It is read once every label is known.
pub(super) struct Deferred {
    pub line: u32,
    /// How many instructions come before it.
    pub address: usize,
    pub tokens: Vec<Token>,
}

pub(super) struct Layout {
    pub symbols: Symbols,
    /// With no code yet.
    pub assembly: Assembly,
    pub instructions: Vec<(Opcode, Deferred)>,
    pub org: Option<Deferred>,
    pub end: Option<Deferred>,
    pub pin: Option<Deferred>,
    max_length: usize,
    /// Labels that wait for the next statement.
    labels: Vec<Rc<str>>,
    /// The names of the last statement, if that was an `EQU` which the next may continue.
    continued: Vec<Rc<str>>,
    /// The `EQU`s whose lines are being run.
    open: Vec<Token>,
    has_ended: bool,
    line: u32,
}

impl Layout {
    pub(super) fn of(
        lines: &[Line],
        symbols: Symbols,
        max_length: usize,
    ) -> Result<Self, Diagnostic> {
        let mut layout = Self {
            symbols,
            assembly: Assembly::default(),
            instructions: Vec::new(),
            org: None,
            end: None,
            pin: None,
            max_length,
            labels: Vec::new(),
            continued: Vec::new(),
            open: Vec::new(),
            has_ended: false,
            line: 1,
        };
        layout.run(lines).map_err(|problem| Diagnostic::new(layout.line, problem))?;
        if let Some(label) = layout.labels.first() {
            layout.warn(format!("`{label}` labels nothing, and is dropped"));
        }
        Ok(layout)
    }

    fn run(&mut self, mut lines: &[Line]) -> Result<(), String> {
        while let Some(line) = lines.split_off_first().filter(|_| !self.has_ended) {
            self.line = line.number;
            match &line.content {
                Content::Code(tokens) => self.statement(tokens, &mut lines)?,
                Content::Assert(tokens) => self.assert(tokens)?,
                Content::Remark(keyword, text) => {
                    self.symbols.spend(text.len())?;
                    let Assembly { name, author, .. } = &mut self.assembly;
                    *if *keyword == "name" { name } else { author } = Some(text.clone());
                }
            }
        }
        Ok(())
    }

    /// A `FOR` takes its body off the front of `following`.
    fn statement(&mut self, tokens: &[Token], following: &mut &[Line]) -> Result<(), String> {
        // The text of an `EQU` is kept as written.
        let (head, tail) = tokens.split_at(keyword_at(tokens).map_or(tokens.len(), |at| at + 1));
        self.symbols.spend(tail.len())?;
        let head = self.symbols.apply_counters(head)?;
        let mut is_repeat = false;
        for (index, token) in head.iter().enumerate() {
            let rest = || [&head[index + 1..], tail].concat();
            let name = match token {
                Token::Name(name) => name,
                Token::Sign(':') if index > 0 => continue,
                _ => return Err(self.unexpected(token, index)),
            };
            if is_repeat && is_keyword(token) {
                return Ok(());
            } else if let Some(opcode) = Opcode::find(name.as_bytes()) {
                return self.instruction(opcode, &rest());
            } else if is_keyword(token) {
                return self.directive(&name.to_ascii_lowercase(), rest(), following);
            } else if let Some(text) = self.symbols.text_of(token) {
                return self.splice(token, &text, rest(), following);
            }
            self.symbols.spend(self.labels.len())?;
            if self.symbols.table.contains_key(name) || self.labels.contains(name) {
                self.warn(format!("`{name}` is defined already, so this line is dropped"));
                is_repeat = true;
            } else if !is_repeat {
                self.labels.push(name.clone());
            }
        }
        Ok(())
    }

    /// Runs the lines of the `EQU` called `name`, with `rest` at the end of the last.
    fn splice(
        &mut self,
        name: &Token,
        text: &[Vec<Token>],
        rest: Vec<Token>,
        following: &mut &[Line],
    ) -> Result<(), String> {
        if rest.first().is_some_and(|token| token.is("equ")) {
            return Err(format!("`{name}` is defined already"));
        }
        check_nesting(name, &self.open)?;
        self.symbols.spend(text.iter().map(|line| length(line) + 1).sum::<usize>() + rest.len())?;
        let mut lines = text.to_vec();
        lines.last_mut().into_iter().for_each(|last| last.extend_from_slice(&rest));
        self.open.push(name.clone());
        match &lines[..] {
            [line] => self.statement(line, following)?,
            _ => self.run_lines(lines)?,
        }
        self.open.pop();
        Ok(())
    }

    fn run_lines(&mut self, lines: Vec<Vec<Token>>) -> Result<(), String> {
        let line = |tokens| Line { number: self.line, content: Content::Code(tokens) };
        self.run(&lines.into_iter().map(line).collect::<Vec<_>>())
    }

    fn instruction(&mut self, opcode: Opcode, operands: &[Token]) -> Result<(), String> {
        if self.instructions.len() == self.max_length {
            return Err(format!(
                "the warrior has more than {} instructions, which is the limit",
                self.max_length
            ));
        }
        self.place_labels();
        let mut operands = self.defer(operands)?;
        // An `EQU` may end this instruction and go on with others.
        let mut lines =
            operands.tokens.split(|token| *token == Token::Sign('\n')).map(<[_]>::to_vec);
        let (own, others): (_, Vec<_>) = (lines.next().unwrap_or_default(), lines.collect());
        operands.tokens = own;
        self.instructions.push((opcode, operands));
        self.run_lines(others)
    }

    fn directive(
        &mut self,
        keyword: &str,
        rest: Vec<Token>,
        following: &mut &[Line],
    ) -> Result<(), String> {
        match keyword {
            "equ" => return self.define(rest),
            "for" => return self.repeat(&rest, following),
            "rof" => return Err("this ROF has no FOR".to_owned()),
            _ => self.place_labels(),
        }
        let argument = Some(self.defer(&rest)?).filter(|argument| !argument.tokens.is_empty());
        match keyword {
            "org" => self.org = argument.or(self.org.take()),
            "pin" => self.pin = argument.or(self.pin.take()),
            _ => (self.end, self.has_ended) = (argument, true),
        }
        Ok(())
    }

    fn define(&mut self, text: Vec<Token>) -> Result<(), String> {
        if !self.labels.is_empty() {
            self.continued = std::mem::take(&mut self.labels);
        } else if self.continued.is_empty() {
            self.warn("this EQU has no name and continues no other, so it is dropped".to_owned());
        }
        for name in self.continued.clone() {
            self.symbols.spend(text.len())?;
            let symbol = self.symbols.table.entry(name).or_insert(Symbol::Text(Rc::default()));
            if let Symbol::Text(lines) = symbol {
                Rc::make_mut(lines).push(text.clone());
            }
        }
        Ok(())
    }

    fn repeat(&mut self, count: &[Token], following: &mut &[Line]) -> Result<(), String> {
        let counter = self.labels.pop();
        self.place_labels();
        let mut count = self.evaluate(count)?;
        self.note_max_processes();
        if self.symbols.counters.len() == MAX_DEPTH {
            return Err(format!("FORs are nested more than {MAX_DEPTH} deep"));
        }
        let end = body_length(following);
        if end.is_none() {
            self.warn("this FOR has no ROF".to_owned());
            count = count.min(1);
        }
        let body = &following[..end.unwrap_or(following.len())];
        self.symbols.spend(body.iter().map(Line::length).sum())?;
        *following = following.get(body.len() + 1..).unwrap_or_default();

        let line = self.line;
        for pass in 1..=count {
            self.line = line;
            self.symbols.spend(0)?;
            self.symbols.counters.push((counter.clone(), pass));
            self.run(body)?;
            self.symbols.counters.pop();
            if self.has_ended {
                break;
            }
        }
        Ok(())
    }

    fn assert(&mut self, condition: &[Token]) -> Result<(), String> {
        match self.evaluate(condition) {
            Ok(0) => {
                let condition: String = condition.iter().take(40).map(Token::to_string).collect();
                return Err(format!("the warrior asserts {condition}, which does not hold"));
            }
            Ok(_) => {}
            Err(problem) if self.symbols.is_spent() => return Err(problem),
            Err(problem) => self.warn(format!("this ;assert is ignored: {problem}")),
        }
        if std::mem::take(&mut self.symbols.has_read_max_processes) {
            self.assembly.asserts_max_processes.get_or_insert(self.line);
        }
        Ok(())
    }

    fn evaluate(&mut self, tokens: &[Token]) -> Result<i64, String> {
        let Deferred { tokens, address, .. } = self.defer(tokens)?;
        self.symbols.evaluate(&tokens, address, address)
    }

    fn note_max_processes(&mut self) {
        if std::mem::take(&mut self.symbols.has_read_max_processes) {
            self.assembly.uses_max_processes.get_or_insert(self.line);
        }
    }

    fn defer(&mut self, tokens: &[Token]) -> Result<Deferred, String> {
        let tokens = self.symbols.expand(tokens)?;
        Ok(Deferred { line: self.line, address: self.instructions.len(), tokens })
    }

    fn place_labels(&mut self) {
        let label = Symbol::Label(self.instructions.len());
        self.symbols.table.extend(self.labels.drain(..).map(|name| (name, label.clone())));
        self.continued.clear();
    }

    /// Every unknown word is taken for a label, so the one before `token` may be a mistyped opcode.
    fn unexpected(&self, token: &Token, index: usize) -> String {
        match self.labels.last().filter(|_| index > 0) {
            Some(word) => format!("expected an opcode, and `{word}` before `{token}` is not one"),
            None => format!("expected a label or an opcode, and found `{token}`"),
        }
    }

    fn warn(&mut self, problem: String) {
        if self.assembly.warnings.len() < MAX_WARNINGS {
            self.assembly.warnings.push(Diagnostic::new(self.line, problem));
        }
    }
}

fn is_keyword(token: &Token) -> bool {
    matches!(token, Token::Name(name) if Opcode::find(name.as_bytes()).is_some())
        || DIRECTIVES.iter().any(|directive| token.is(directive))
}

/// Where a line's opcode or directive is, if only labels come before it.
fn keyword_at(tokens: &[Token]) -> Option<usize> {
    let is_label = |token: &&Token| matches!(token, Token::Name(_) | Token::Sign(':' | '&'));
    tokens.iter().take_while(is_label).position(is_keyword)
}

/// How many of `lines` come before the `ROF` that closes a `FOR`.
fn body_length(lines: &[Line]) -> Option<usize> {
    let mut depth = 1;
    lines.iter().position(|line| {
        if let Content::Code(tokens) = &line.content
            && let Some(keyword) = keyword_at(tokens).map(|at| &tokens[at])
        {
            depth += i32::from(keyword.is("for")) - i32::from(keyword.is("rof"));
        }
        depth == 0
    })
}
