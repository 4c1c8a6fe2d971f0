//! Finding the function that a harness is to call, without parsing the whole language.

use super::Language;

/// The names that practice sites give the function, the surest first. They are compared in lower
/// case and without underscores.
const USUAL_NAMES: [&str; 9] = [
    "calculateminimumhp",
    "calculateminhp",
    "minpoints",
    "mininitialpoints",
    "minimuminitialpoints",
    "minimumhp",
    "minimumhealth",
    "dungeongame",
    "solve",
];

/// A function that takes a dungeon, and perhaps its rows and columns.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub function: String,
    /// The classes that it is defined in, the outermost first. Only Java and C++ tell these.
    pub classes: Vec<String>,
    /// Its parameters as they are written, in Java and C++.
    pub parameters: Vec<String>,
    /// What it returns, if it is defined outside its class as `TYPE Solution::function`.
    pub member_type: Option<String>,
}

impl Entry {
    pub fn find(text: &str, language: Language) -> Option<Self> {
        let code = code_only(text, language);
        if matches!(language, Language::Java | Language::Cpp) {
            // Under any other name, a function with two more numbers is a recursive helper.
            let is_entry = |it: &Self| it.parameters.len() == 1 || it.has_usual_name();
            let entries = definitions(&code).into_iter().filter(is_entry);
            return entries
                .min_by_key(|it| (rank(&it.function).unwrap_or(usize::MAX), it.parameters.len()));
        }
        let words: Vec<_> = words(&code).collect();
        let is_defining = |word| language == Language::JavaScript || matches!(word, "def" | "fn");
        let defined = words.windows(2).filter(|pair| is_defining(pair[0])).map(|pair| pair[1]);
        let (_, function) = defined.filter_map(|word| Some((rank(word)?, word))).min()?;
        Some(Self::named(function))
    }

    /// A function of which only the name is known.
    pub fn named(function: &str) -> Self {
        let function = function.into();
        Self { function, classes: Vec::new(), parameters: Vec::new(), member_type: None }
    }

    pub fn has_usual_name(&self) -> bool {
        rank(&self.function).is_some()
    }
}

fn rank(function: &str) -> Option<usize> {
    let plain = function.to_lowercase().replace('_', "");
    USUAL_NAMES.iter().position(|&name| name == plain)
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub(super) fn words(code: &str) -> impl DoubleEndedIterator<Item = &str> {
    code.split(|c| !is_in_word(c)).filter(|word| !word.is_empty())
}

/// Whether a parameter of Java or C++ has two dimensions.
pub(super) fn is_grid(parameter: &str) -> bool {
    parameter.matches(['[', '<']).count() == 2
}

/// The classes that `code` declares.
pub(super) fn declared_classes(code: &str) -> Vec<&str> {
    let words: Vec<_> = words(code).collect();
    let is_keyword = |word| matches!(word, "class" | "struct" | "record" | "interface" | "enum");
    words.windows(2).filter(|pair| is_keyword(pair[0])).map(|pair| pair[1]).collect()
}

/// The functions of Java or C++ that could be called with a dungeon.
fn definitions(code: &str) -> Vec<Entry> {
    let mut found = Vec::new();
    // For each open brace, the class or namespace that it belongs to.
    let mut scopes: Vec<Option<&str>> = Vec::new();
    for piece in code.split_inclusive(['{', '}', ';']) {
        if piece.ends_with('}') {
            scopes.pop();
        } else if piece.ends_with('{') {
            if let Some(classes) = scopes.iter().copied().collect::<Option<Vec<_>>>() {
                found.extend(definition(piece, &classes));
            }
            let namespace = words(piece).skip_while(|&word| word != "namespace").nth(1);
            scopes.push(declared_classes(piece).pop().or(namespace));
        }
    }
    found
}

/// The function that `head`, the text before a brace, defines.
fn definition(head: &str, classes: &[&str]) -> Option<Entry> {
    let (before, rest) = head.rsplit_once('(')?;
    let parameters: Vec<String> = rest.split_once(')')?.0.split(',').map(Into::into).collect();
    let mut names = words(before).rev();
    let function = names.next()?.into();
    let is_member = before.trim_end().trim_end_matches(is_in_word).trim_end().ends_with("::");
    let mut classes: Vec<String> = classes.iter().map(|&class| class.into()).collect();
    if is_member {
        classes.push(names.next()?.into());
    }
    let returned = names.next().filter(|&word| !matches!(word, "void" | "public" | "private"))?;
    let grids = parameters.iter().filter(|parameter| is_grid(parameter)).count();
    let member_type = is_member.then(|| returned.into());
    let fits = grids == 1 && matches!(parameters.len(), 1 | 3);
    fits.then_some(Entry { function, classes, parameters, member_type })
}

/// `text` with spaces for its comments and strings. Every other byte keeps its place.
pub(super) fn code_only(text: &str, language: Language) -> String {
    let delimiters: &[(&str, &str)] = match language {
        Language::Python => {
            &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''"), ("\"", "\""), ("'", "'")]
        }
        Language::Rust => &[("//", "\n"), ("/*", "*/"), ("\"", "\"")],
        _ => &[("//", "\n"), ("/*", "*/"), ("\"", "\""), ("'", "'")],
    };
    let mut code = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let is_digit_separator = first == '\'' && code.ends_with(|c: char| c.is_ascii_digit());
        let pair = delimiters.iter().find(|(open, _)| rest.starts_with(open));
        let length = match pair {
            Some((open, close)) if !is_digit_separator => {
                let length = open.len() + length_through(&rest[open.len()..], close);
                code.extend(rest[..length].bytes().map(|b| if b == b'\n' { '\n' } else { ' ' }));
                length
            }
            _ => {
                code.push(first);
                first.len_utf8()
            }
        };
        rest = &rest[length..];
    }
    code
}

/// The length of `text` up to and with `close`. A one-line string ends with its line at the latest.
fn length_through(text: &str, close: &str) -> usize {
    let mut chars = text.char_indices();
    while let Some((index, c)) = chars.next() {
        if text[index..].starts_with(close) || (c == '\n' && close.len() == 1) {
            return index + close.len();
        }
        if c == '\\' && close.starts_with(['"', '\'']) {
            chars.next();
        }
    }
    text.len()
}
