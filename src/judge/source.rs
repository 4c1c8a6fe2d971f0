//! A solution's text, as it is shown and run.

use std::path::Path;

use super::Error;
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
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let unreadable = |cause: format::Error| Error::Unusable(cause.to_string());
        let bytes = format::load(path).map_err(unreadable)?;
        let text = text::decode(&bytes).map_err(unreadable)?.content;
        let language = Language::of_path(path).ok_or_else(|| {
            Error::Unusable(
                "a solution ends in .py, .js, .java, .cpp or .rs. Any other can be tested with \
                 `dungeonlab judge -- COMMAND`"
                    .into(),
            )
        })?;
        Ok(Self::new(language, file_name(path), &text))
    }

    /// A solution that has no file, and so no helper files.
    pub fn new(language: Language, name: String, text: &str) -> Self {
        Self { language, name, text: text.replace("\r\n", "\n").replace('\r', "\n") }
    }
}
