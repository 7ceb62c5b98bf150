//! Arithmetic in 64 bits, with C's precedence and 26 registers.

/// Brackets, signs and assignments within each other.
const MAX_DEPTH: u32 = 100;

/// From the loosest to the tightest. Where one sign begins another, the longer comes first.
const OPERATORS: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<=", ">=", "<", ">"], &["+", "-"], &["*", "/", "%"]];

/// `a` to `z`, in either case.
pub(crate) struct Registers([i64; 26]);

impl Registers {
    /// All are 0, but for `w` and `s`, which pMARS sets when it tries out its score formula.
    pub(crate) fn new(warriors: u32) -> Self {
        let mut registers = Self([0; 26]);
        (*registers.get(b'w'), *registers.get(b's')) = (warriors.into(), warriors.into());
        registers
    }

    pub(crate) fn get(&mut self, letter: u8) -> &mut i64 {
        &mut self.0[usize::from(letter.to_ascii_lowercase() - b'a')]
    }
}

struct Parser<'a> {
    rest: &'a [u8],
    registers: &'a mut Registers,
    depth: u32,
}

type Value = Result<i64, String>;

/// `text` has no spaces, and no names but registers.
pub(crate) fn evaluate(text: &str, registers: &mut Registers) -> Value {
    let mut parser = Parser { rest: text.as_bytes(), registers, depth: 0 };
    let value = parser.expression()?;
    if parser.rest.is_empty() { Ok(value) } else { Err(parser.expected("an operator")) }
}

impl Parser<'_> {
    fn expression(&mut self) -> Value {
        match self.rest {
            [name, b'=', rest @ ..] if name.is_ascii_alphabetic() && !rest.starts_with(b"=") => {
                self.rest = rest;
                let value = self.nested(Self::expression)?;
                *self.registers.get(*name) = value;
                Ok(value)
            }
            _ => self.binary(0),
        }
    }

    fn binary(&mut self, level: usize) -> Value {
        let Some(operators) = OPERATORS.get(level) else { return self.unary() };
        let mut left = self.binary(level + 1)?;
        while let Some(operator) = operators.iter().find(|operator| self.take(operator)) {
            left = apply(operator, left, self.binary(level + 1)?)?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Value {
        let digits = self.rest.iter().take_while(|it| it.is_ascii_digit()).count();
        if self.take("-") {
            self.nested(Self::unary).map(i64::wrapping_neg)
        } else if self.take("+") {
            self.nested(Self::unary)
        } else if self.take("!") {
            self.nested(Self::unary).map(|value| (value == 0).into())
        } else if self.take("(") {
            let value = self.nested(Self::expression)?;
            if self.take(")") { Ok(value) } else { Err(self.expected("`)`")) }
        } else if digits > 0 {
            let number;
            (number, self.rest) = self.rest.split_at(digits);
            String::from_utf8_lossy(number)
                .parse()
                .map_err(|_| "a number does not fit in 64 bits".to_owned())
        } else if let [name, rest @ ..] = self.rest
            && name.is_ascii_alphabetic()
        {
            self.rest = rest;
            Ok(*self.registers.get(*name))
        } else {
            Err(self.expected("a number"))
        }
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Value) -> Value {
        if self.depth == MAX_DEPTH {
            return Err(format!("an expression is nested more than {MAX_DEPTH} deep"));
        }
        self.depth += 1;
        let value = parse(self);
        self.depth -= 1;
        value
    }

    fn take(&mut self, sign: &str) -> bool {
        self.rest.strip_prefix(sign.as_bytes()).map(|rest| self.rest = rest).is_some()
    }

    fn expected(&self, what: &str) -> String {
        match &self.rest[..self.rest.len().min(12)] {
            [] => format!("expected {what} at the end of the expression"),
            rest => format!("expected {what} before `{}`", String::from_utf8_lossy(rest)),
        }
    }
}

fn apply(operator: &str, left: i64, right: i64) -> Value {
    Ok(match operator {
        "/" | "%" if right == 0 => return Err("division by zero".to_owned()),
        "/" => left.wrapping_div(right),
        "%" => left.wrapping_rem(right),
        "*" => left.wrapping_mul(right),
        "+" => left.wrapping_add(right),
        "-" => left.wrapping_sub(right),
        "<" => (left < right).into(),
        ">" => (left > right).into(),
        "<=" => (left <= right).into(),
        ">=" => (left >= right).into(),
        "==" => (left == right).into(),
        "!=" => (left != right).into(),
        "&&" => (left != 0 && right != 0).into(),
        _ => (left != 0 || right != 0).into(),
    })
}
