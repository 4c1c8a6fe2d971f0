//! Telling a pasted solution from other text, and its language.

use super::entry::words;
use super::{Language, Source};

/// The most bytes of text that may be a solution.
const LONGEST: usize = 1 << 20;

impl Source {
    /// The solution that `text` is. A table or a dungeon is none, in whatever language's notation.
    pub fn pasted(text: &str) -> Option<Self> {
        if text.len() > LONGEST {
            return None;
        }
        // Line numbers come off in the same way in every language.
        let code = Self::new(Language::Python, String::new(), text).text;
        let language = language_of(&code)?;
        Some(Self::new(language, format!("pasted.{}", language.extension()), &code))
    }
}

impl Language {
    pub fn name(self) -> &'static str {
        match self {
            Self::Python => "Python",
            Self::JavaScript => "JavaScript",
            Self::Java => "Java",
            Self::Cpp => "C++",
            Self::Rust => "Rust",
        }
    }

    fn extension(self) -> &'static str {
        match self {
            Self::Python => "py",
            Self::JavaScript => "js",
            Self::Java => "java",
            Self::Cpp => "cpp",
            Self::Rust => "rs",
        }
    }
}

/// The language in which `code` defines a function.
fn language_of(code: &str) -> Option<Language> {
    let is_comment = |line: &&str| ["//", "/*", "*", "# "].iter().any(|it| line.starts_with(it));
    let lines: Vec<_> = code.lines().map(str::trim).filter(|line| !is_comment(line)).collect();
    let has_word = |word| lines.iter().flat_map(|line| words(line)).any(|other| other == word);
    let packed: String = lines.iter().flat_map(|line| line.split_whitespace()).collect();
    let has_any = |parts: &[&str]| parts.iter().any(|part| packed.contains(part));
    if lines.iter().any(|line| line.starts_with("def ") && line.contains('(')) {
        Some(Language::Python)
    } else if has_word("fn") && has_any(&["->i32", "->i64"]) {
        Some(Language::Rust)
    } else if !has_any(&["){", ")const{", ")throws", "=>"]) {
        None
    } else if has_any(&["vector<", "#include", "public:"]) {
        Some(Language::Cpp)
    } else if has_word("int") || has_word("long") {
        Some(Language::Java)
    } else if has_word("return") {
        Some(Language::JavaScript)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_tells_its_language_and_a_literal_is_no_solution() {
        use Language::*;
        let texts = [
            ("1 class Solution:\n2     def f(self, d):\n3         return 1", Some(Python)),
            ("// no vector<int>\nclass A { int f(int[][] d)\n{ return 1; } }", Some(Java)),
            ("int f(vector<vector<int>>& d) { function<int()> g; return 1; }", Some(Cpp)),
            ("/** an int */\nvar f = function (d) { return 1; };", Some(JavaScript)),
            ("const f = d => { return 1; };", Some(JavaScript)),
            ("impl Solution { pub fn f(d: Vec<Vec<i32>>) -> i32 { 1 } }", Some(Rust)),
            ("vector<vector<int>> dp = {{7, 5}, {6, 11}};", None),
            ("int[][] dungeon = new int[][] {{-2, 3}};", None),
            ("Map(2) { '0,0' => 7, '0,1' => 5 }", None),
            ("1 7 5\n2 6 11\n3 1 1", None),
        ];
        for (text, language) in texts {
            assert_eq!(Source::pasted(text).map(|source| source.language), language, "{text}");
        }
    }
}
