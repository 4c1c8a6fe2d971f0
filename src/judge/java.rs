//! Making a Java source compile by itself. Its lines keep their numbers.

use super::Language;
use super::entry::{code_only, declared_classes, words};

/// What LeetCode imports. It has no line end.
pub(super) const IMPORTS: &str = "import java.util.*; import java.util.function.*; \
                                  import java.util.stream.*; import java.math.*; import java.io.*; ";
/// What is put before methods that have no class.
pub(super) const CLASS_OPENING: &str = "class Solution { ";

/// `text` with the usual imports, and without its package and the imports from its own project.
pub(super) fn standalone(text: &str, needs_class: bool) -> String {
    let code = code_only(text, Language::Java);
    let mut head = String::from(IMPORTS);
    let mut start = 0;
    for statement in code.split_inclusive(';') {
        let original = &text[start..start + statement.len()];
        let mut words = words(statement).filter(|&word| word != "static");
        match (words.next(), words.next()) {
            (Some("import"), Some("java" | "javax")) => head.push_str(original),
            (Some("import" | "package"), _) => head.extend(original.matches('\n')),
            _ => break,
        }
        start += statement.len();
    }
    let body = &text[start..];
    if needs_class { format!("{head}{CLASS_OPENING}{body}\n}}") } else { head + body }
}

/// The public class at the top level, after which the file has to be named.
pub(super) fn public_class(text: &str) -> Option<String> {
    let mut depth = 0;
    for piece in code_only(text, Language::Java).split_inclusive(['{', '}']) {
        if depth == 0 && words(piece).any(|word| word == "public") {
            return declared_classes(piece).pop().map(Into::into);
        }
        depth += if piece.ends_with('{') { 1 } else { -1 };
    }
    None
}
