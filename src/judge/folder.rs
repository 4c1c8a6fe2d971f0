//! Which files of a folder are solutions, and which only help one.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::entry::{Entry, words};
use super::{Language, Source};
use crate::phrasing::file_name;

/// What tools leave in a project, and nobody hands in.
const SKIPPED: [&str; 6] =
    ["node_modules", "target", "venv", "__pycache__", "__MACOSX", "__init__.py"];

/// A file beside a solution that the solution may use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Helper {
    pub name: String,
    pub text: String,
}

fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// The files beside `path` that `text` names, directly or through one another.
///
/// A file that holds a solution is never a helper, since it may be a classmate's.
pub(super) fn helpers(path: &Path, text: &str, language: Language) -> Vec<Helper> {
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let mut others = sorted_entries(folder).unwrap_or_default();
    others.retain(|other| {
        let fits = Language::of_path(other) == Some(language)
            || (language == Language::Cpp && is_header(other));
        fits && other.file_name() != path.file_name() && other.is_file()
    });
    let mut helpers = Vec::new();
    let mut unsearched = vec![text.to_owned()];
    while let Some(text) = unsearched.pop() {
        for other in others.extract_if(.., |other| is_named_in(&text, other)) {
            let Ok(text) = super::source::read_text(&other) else { continue };
            if is_header(&other) || !holds_solution(&text, language) {
                unsearched.push(text.clone());
                helpers.push(Helper { name: file_name(&other), text });
            }
        }
    }
    helpers
}

pub(super) fn is_header(path: &Path) -> bool {
    path.extension().is_some_and(|end| end == "h" || end == "hpp")
}

fn is_named_in(text: &str, path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    words(text).any(|word| word == stem) || (stem.contains('-') && text.contains(&*stem))
}

fn holds_solution(text: &str, language: Language) -> bool {
    Entry::find(text, language).is_some_and(|entry| entry.has_usual_name())
}

/// The solutions in `folder` and below it, by name.
///
/// These are all the sources but those that another one uses as a helper, so a file that is too
/// broken to be recognised is still graded. Links to folders are not followed.
pub fn solutions_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut solutions = Vec::new();
    let mut used = Vec::new();
    for path in sorted_entries(folder)? {
        let name = file_name(&path);
        if name.starts_with('.') || SKIPPED.contains(&&*name) {
            continue;
        }
        if path.is_dir() && !path.is_symlink() {
            solutions.extend(solutions_in(&path)?);
        } else if path.is_file() && Language::of_path(&path).is_some() {
            if let Ok(source) = Source::read(&path) {
                used.extend(source.helpers.iter().map(|helper| folder.join(&helper.name)));
            }
            solutions.push(path);
        }
    }
    solutions.retain(|path| !used.contains(path));
    Ok(solutions)
}
