//! The value of an index or a condition, from a step's variables.
//!
//! It knows the arithmetic that Python, Java and C++ share. Anything else has no value.

use serde_json::Value as Json;

use super::Step;
use super::recording::Key;

/// The operators, from the loosest to the tightest.
const OPERATORS: [&[&str]; 7] = [
    &["||", "or"],
    &["&&", "and"],
    &["==", "!=", "<", "<=", ">", ">="],
    &["^"],
    &["&"],
    &["+", "-"],
    &["*", "/", "//", "%"],
];
/// An expression with more tokens is not evaluated, which bounds the recursion.
const MOST_TOKENS: usize = 200;

/// A place in a list, such as `dp[i + 1][j]`.
pub(super) struct Element<'a> {
    pub container: usize,
    pub key: Key,
    pub value: &'a Json,
}

/// The value of all of `tokens`. A condition is 0 or 1.
pub(super) fn evaluate(tokens: &[String], step: &Step) -> Option<i64> {
    let mut parser = Parser::new(tokens, step);
    let value = parser.binary(0)?;
    (parser.taken == tokens.len()).then_some(value)
}

/// The place that `tokens` start with.
pub(super) fn element<'a>(tokens: &'a [String], step: &'a Step) -> Option<Element<'a>> {
    let (container, key, value) = Parser::new(tokens, step).variable()?;
    let is_scalar = !value.is_array() && !value.is_object();
    is_scalar.then_some(Element { container: container?, key, value })
}

struct Parser<'a> {
    tokens: &'a [String],
    taken: usize,
    step: &'a Step,
}

impl<'a> Parser<'a> {
    fn new(tokens: &'a [String], step: &'a Step) -> Self {
        Self { tokens: &tokens[..tokens.len().min(MOST_TOKENS)], taken: 0, step }
    }

    /// Takes the next token, if it is one of `wanted`.
    fn take(&mut self, wanted: &[&str]) -> Option<&'a str> {
        let token = self.tokens.get(self.taken)?.as_str();
        if !wanted.contains(&token) {
            return None;
        }
        self.taken += 1;
        Some(token)
    }

    fn binary(&mut self, level: usize) -> Option<i64> {
        let Some(operators) = OPERATORS.get(level) else { return self.unary() };
        let mut left = self.binary(level + 1)?;
        while let Some(operator) = self.take(operators) {
            left = apply(operator, left, self.binary(level + 1)?)?;
            // Python chains comparisons, and the others don't.
            if operators.contains(&"==") {
                break;
            }
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<i64> {
        match self.take(&["-", "~", "!", "(", "len"]) {
            Some("-") => self.unary()?.checked_neg(),
            Some("~") => Some(!self.unary()?),
            Some("!") => Some((self.unary()? == 0).into()),
            Some("(") => {
                let value = self.binary(0)?;
                self.take(&[")"]).map(|_| value)
            }
            Some(_) => {
                self.take(&["("])?;
                let (.., list) = self.variable()?;
                self.take(&[")"]).and(length(list))
            }
            None => self.operand(),
        }
    }

    fn operand(&mut self) -> Option<i64> {
        if let Ok(number) = self.tokens.get(self.taken)?.parse() {
            self.taken += 1;
            return Some(number);
        }
        let (.., value) = self.variable()?;
        if self.take(&["."]).is_none() {
            return value.as_i64();
        }
        if self.take(&["length", "size"])? == "size" {
            self.take(&["("]).and(self.take(&[")"]))?;
        }
        length(value)
    }

    /// A variable with any subscripts: its container, the indices, and what is there.
    fn variable(&mut self) -> Option<(Option<usize>, Key, &'a Json)> {
        let local = self.step.local(self.tokens.get(self.taken)?)?;
        self.taken += 1;
        let mut key = Key::new();
        let mut value = &*local.value;
        while self.take(&["["]).is_some() {
            let mut index = self.binary(0)?;
            self.take(&["]"])?;
            if index < 0 {
                index += length(value)?;
            }
            value = value.as_array()?.get(usize::try_from(index).ok()?)?;
            key.push(index);
        }
        Some((local.container, key, value))
    }
}

fn length(list: &Json) -> Option<i64> {
    list.as_array()?.len().try_into().ok()
}

fn apply(operator: &str, left: i64, right: i64) -> Option<i64> {
    match operator {
        "||" | "or" => Some((left != 0 || right != 0).into()),
        "&&" | "and" => Some((left != 0 && right != 0).into()),
        "==" => Some((left == right).into()),
        "!=" => Some((left != right).into()),
        "<" => Some((left < right).into()),
        "<=" => Some((left <= right).into()),
        ">" => Some((left > right).into()),
        ">=" => Some((left >= right).into()),
        "^" => Some(left ^ right),
        "&" => Some(left & right),
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "%" => left.checked_rem_euclid(right),
        _ => left.checked_div_euclid(right),
    }
}
