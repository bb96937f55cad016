//! Gettext's rules for choosing among the plural forms of a text.

/// Twice the longest rule of a real language. It bounds the nesting too.
const MAX_LENGTH: usize = 512;
/// From the loosest binding to the tightest, and in each row the longer signs first.
const OPERATORS: [&[&str]; 6] = [
    &["||"],
    &["&&"],
    &["==", "!="],
    &["<=", ">=", "<", ">"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// A C expression in `n`, such as `n != 1`, that gives the number of a form.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PluralRule(String);

impl PluralRule {
    /// `None` when the expression is malformed or too long.
    pub fn parse(expression: &str) -> Option<Self> {
        let rule = Self(expression.split_whitespace().collect());
        (rule.0.len() <= MAX_LENGTH && rule.evaluate(1).is_some()).then_some(rule)
    }

    /// Which form goes with a number.
    pub fn form(&self, number: u64) -> usize {
        self.evaluate(number).unwrap_or(0) as usize
    }

    fn evaluate(&self, n: u64) -> Option<u64> {
        let mut reader = Reader { rest: &self.0, n };
        reader.choice().filter(|_| reader.rest.is_empty())
    }
}

/// Computes as it reads. Every branch is read, so whether it succeeds does not depend on `n`.
struct Reader<'a> {
    rest: &'a str,
    n: u64,
}

impl Reader<'_> {
    fn eat(&mut self, sign: &str) -> bool {
        let after = self.rest.strip_prefix(sign);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn choice(&mut self) -> Option<u64> {
        let condition = self.operation(0)?;
        if !self.eat("?") {
            return Some(condition);
        }
        let yes = self.choice()?;
        let no = self.eat(":").then(|| self.choice())??;
        Some(if condition != 0 { yes } else { no })
    }

    fn operation(&mut self, level: usize) -> Option<u64> {
        let Some(signs) = OPERATORS.get(level) else {
            return self.operand();
        };
        let mut left = self.operation(level + 1)?;
        while let Some(sign) = signs.iter().find(|sign| self.eat(sign)) {
            let right = self.operation(level + 1)?;
            left = match *sign {
                "||" => (left != 0 || right != 0).into(),
                "&&" => (left != 0 && right != 0).into(),
                "==" => (left == right).into(),
                "!=" => (left != right).into(),
                "<=" => (left <= right).into(),
                ">=" => (left >= right).into(),
                "<" => (left < right).into(),
                ">" => (left > right).into(),
                "+" => left.wrapping_add(right),
                "-" => left.wrapping_sub(right),
                "*" => left.wrapping_mul(right),
                "/" => left.checked_div(right).unwrap_or(0),
                _ => left.checked_rem(right).unwrap_or(0),
            };
        }
        Some(left)
    }

    fn operand(&mut self) -> Option<u64> {
        if self.eat("n") {
            Some(self.n)
        } else if self.eat("!") {
            Some((self.operand()? == 0).into())
        } else if self.eat("(") {
            self.choice().filter(|_| self.eat(")"))
        } else {
            let after = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
            let digits = &self.rest[..self.rest.len() - after.len()];
            self.rest = after;
            digits.parse().ok()
        }
    }
}
