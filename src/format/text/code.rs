//! Recognising source code and prose, whose numbers are mostly not cells.

/// What a text mostly is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Context {
    /// Cells, perhaps under a heading.
    #[default]
    Data,
    /// A program or an article. There, one bare row or column is an argument or an answer.
    Document,
}

impl Context {
    pub fn of(text: &str) -> Self {
        let lines = || text.lines().map(str::trim);
        let code = lines().filter(|line| is_code(line)).count();
        let starts_with_word = lines().filter(|line| line.starts_with(char::is_alphabetic));
        let prose = starts_with_word.filter(|line| !line.ends_with(char::is_numeric)).count();
        if code > 1 || prose > 5 || lines().any(leaves_call_open) {
            Self::Document
        } else {
            Self::Data
        }
    }
}

/// Whether the lines after this one are arguments, as after `wait(task,`.
fn leaves_call_open(line: &str) -> bool {
    let is_call = line.split_once('(').is_some_and(|(head, _)| !name_at_end(head).is_empty());
    is_call && line.matches('(').count() > line.matches(')').count()
}

fn is_code(line: &str) -> bool {
    let is_tag = line.starts_with('<') && line.ends_with('>');
    let only_closes = line == "end"
        || line.starts_with([')', ']', '}']) && line.chars().all(|c| ")]};".contains(c));
    is_tag || only_closes || line.ends_with(['{', '(', '[']) || is_statement(line)
}

pub(super) fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The identifier that `text` ends with, with any qualifiers: `Arrays.asList`.
pub(super) fn name_at_end(text: &str) -> &str {
    let start = text.trim_end_matches(|c| is_name_char(c) || c == '.').len();
    text[start..].trim_start_matches(|c: char| !c.is_ascii_alphabetic())
}

/// A name in lower case, without its qualifiers or a size in bits: `int` for `np.Int64`.
pub(super) fn base_name(name: &str) -> String {
    name.rsplit('.').next().unwrap_or(name).trim_end_matches(char::is_numeric).to_ascii_lowercase()
}

/// Whether a bracket after `name` holds a list: after none, `listOf`, `List.of`, or R's `c`.
pub(super) fn makes_list(name: &str) -> bool {
    let name = base_name(name);
    let parts = ["list", "array", "vec", "seq", "tuple", "row", "grid", "matrix", "rbind"];
    ["", "of", "c"].contains(&&*name) || parts.iter().any(|part| name.contains(part))
}

/// Whether a line is a statement, or a step in a numbered list. It may hold numbers and commas, but
/// it is no row.
pub(super) fn is_statement(line: &str) -> bool {
    let line = line.trim();
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let step = after_number.strip_prefix(". ").or(after_number.strip_prefix(") "));
    let rest = step.unwrap_or(line).trim_start_matches(['}', ' ']);
    if !rest.starts_with(|c: char| c.is_alphabetic() || c == '_') {
        return false;
    }
    let opens_call = |pair: &[u8]| pair[0].is_ascii_alphabetic() && b"([".contains(&pair[1]);
    let has_call = rest.as_bytes().windows(2).any(opens_call);
    let is_word = |word: &&str| word.len() > 1 && word.chars().all(char::is_alphabetic);
    has_call && rest.ends_with([';', '{', '}', ')', ']', '.', ':']) && !rest.contains('\t')
        || rest.contains("= ") && (has_call || rest.ends_with([';', '}', ']', ')']))
        || step.is_some() && rest.split(' ').filter(is_word).count() > 1
}
