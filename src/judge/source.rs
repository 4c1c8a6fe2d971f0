//! A solution's text, as it is shown and run.

use std::path::Path;

use super::Error;
use super::folder::{Helper, helpers};
use super::numbering::without_line_numbers;
use crate::format::{self, text};
use crate::phrasing::file_name;

/// A language that a solution can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Python,
    JavaScript,
    Java,
    Cpp,
    Rust,
}

impl Language {
    /// The language that a file's extension names.
    pub fn of_path(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_string_lossy().to_lowercase() {
            "py" => Some(Self::Python),
            "js" => Some(Self::JavaScript),
            "java" => Some(Self::Java),
            "cpp" | "cc" | "cxx" => Some(Self::Cpp),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }
}

/// A solution that has been read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub language: Language,
    /// What messages call the file.
    pub name: String,
    /// The code, with `\n` for each line end. Its lines are those that a debugger counts, from 1.
    pub text: String,
    pub(super) helpers: Vec<Helper>,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let text = read_text(path)?;
        let language = Language::of_path(path).ok_or_else(|| {
            Error::Unusable(
                "a solution ends in .py, .js, .java, .cpp or .rs. Any other can be tested with \
                 `dungeonlab judge -- COMMAND`"
                    .into(),
            )
        })?;
        let source = Self::new(language, file_name(path), &text);
        Ok(Self { helpers: helpers(path, &source.text, language), ..source })
    }

    /// A solution that has no file, and so no helper files.
    pub fn new(language: Language, name: String, text: &str) -> Self {
        // Web pages indent with no-break spaces.
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
        let text = without_line_numbers(&text).unwrap_or(text);
        let text = if language == Language::Python { with_python_heading(&text) } else { text };
        Self { language, name, text, helpers: Vec::new() }
    }
}

/// `text` with `#` for `//` in the comments at its top. Tools that download solutions put those
/// above code of any language.
fn with_python_heading(text: &str) -> String {
    let mut lines = text.split_inclusive('\n').peekable();
    let mut commented = String::new();
    while let Some(line) = lines.next_if(|line| line.starts_with("//") || line.trim().is_empty()) {
        commented += &line.replacen("//", "#", 1);
    }
    commented.extend(lines);
    commented
}

pub(super) fn read_text(path: &Path) -> Result<String, Error> {
    let unreadable = |cause: format::Error| Error::Unusable(cause.to_string());
    let bytes = format::load(path).map_err(unreadable)?;
    Ok(text::decode(&bytes).map_err(unreadable)?.content.into_owned())
}
