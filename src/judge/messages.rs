//! What compilers and solutions print, made fit to show.

use super::java;

/// `text` without escape sequences, or any control character but tabs and line ends.
pub(super) fn printable(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        if c == '\x1b' && chars.next_if_eq(&'[').is_some() {
            while chars.next_if(|c| (' '..='?').contains(c)).is_some() {}
            chars.next_if(|c| ('@'..='~').contains(c));
        } else if !c.is_control() || c == '\t' || c == '\n' {
            kept.push(c);
        }
    }
    kept
}

/// A compiler's errors or a stack trace, without the parts that are about the harness.
pub(super) fn without_harness(text: &str) -> String {
    let mut kept = Vec::new();
    let mut is_about_harness = false;
    for line in text.lines() {
        // Code is quoted in a margin, below the line that names its file.
        let unnumbered = line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit());
        if !unnumbered.starts_with('|') {
            let marks = ["harness.", "DungeonLabHarness", "(node:", "at node:", "reflect."];
            is_about_harness = marks.iter().any(|mark| line.contains(mark));
        }
        if is_about_harness {
            continue;
        }
        kept.push(line.replace("main_of_the_solution", "main"));
    }
    without_java_wrapping(&kept.join("\n"))
}

/// Takes our additions out of a first line that `javac` quotes, and moves the caret with them.
fn without_java_wrapping(text: &str) -> String {
    let mut shift = 0;
    let mut lines = Vec::new();
    for line in text.lines() {
        let own = line.strip_prefix(java::IMPORTS).unwrap_or(line);
        let own = own.strip_prefix(java::CLASS_OPENING).unwrap_or(own);
        lines.push(own.get(shift..).unwrap_or(own));
        shift = line.len() - own.len();
    }
    lines.join("\n")
}

/// The reason for a C++ crash and the line of `file_name` that it came from, out of a sanitizer's
/// or the standard library's report.
pub(super) fn cpp_crash(report: &str, file_name: &str, source: &str) -> Option<String> {
    let after = |mark: &str| report.split_once(mark).and_then(|(_, rest)| rest.lines().next());
    let reason = if let Some(error) = after("runtime error: ") {
        error.replace("execution reached the end of", "a `return` is missing at the end of")
    } else if let Some(assertion) = after("Assertion ") {
        let is_index = assertion.contains("size()") && assertion.contains("__n");
        if is_index { "an index is out of range".into() } else { format!("assertion {assertion}") }
    } else if let Some(exception) = after("terminate called after throwing an instance of ") {
        format!("{exception} was thrown: {}", after("what():").unwrap_or_default().trim())
    } else {
        match after("ERROR: AddressSanitizer: ")?.split(' ').next()? {
            "SEGV" => "it used memory that isn't its own (SEGV)".into(),
            "stack-overflow" => "the stack overflowed (stack-overflow)".into(),
            kind if kind.contains("buffer-") => format!("it went outside an array ({kind})"),
            kind => kind.into(),
        }
    };
    let place = format!("{file_name}:");
    let number = report
        .split(&place)
        .skip(1)
        .find_map(|rest| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse::<usize>().ok());
    let Some(number) = number else { return Some(reason) };
    let code = source.lines().nth(number.saturating_sub(1)).unwrap_or_default().trim();
    Some(format!("{file_name}:{number}: {reason}\n    {}", printable(code)))
}
