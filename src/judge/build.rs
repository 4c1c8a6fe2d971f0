//! Wrapping a solution in its language's harness, and building it with the user's own toolchain.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::Error;
use super::process::{Event, Process};
use crate::format::{self, text};
use crate::progress::Progress;

const BUILD_LIMIT: Duration = Duration::from_secs(120);
const JAVA_IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*; import java.io.*; ";
const RUST_ENTRY: &str = "\npub fn answer_for_the_judge(dungeon: Vec<Vec<i32>>) -> i32 { Solution::calculate_minimum_hp(dungeon) }\n";

macro_rules! harness {
    ($name:literal) => {
        ($name, include_str!(concat!("../../assets/harness/", $name)))
    };
}

/// Builds in `folder`, and returns the command that runs the result there.
pub(super) fn build(
    path: &Path,
    folder: &Path,
    progress: &Progress,
) -> Result<Vec<OsString>, Error> {
    let unreadable = |cause: format::Error| Error::Unusable(cause.to_string());
    let bytes = format::load(path).map_err(unreadable)?;
    let source = text::decode(&bytes).map_err(unreadable)?.content.into_owned();
    let put = |files: [(&str, &str); 2]| {
        files.iter().try_for_each(|(name, text)| std::fs::write(folder.join(name), text))
    };
    let run = |tools: &[&str], arguments: &[&str]| run_tool(tools, arguments, folder, progress);
    let words = |words: &[&str]| words.iter().map(OsString::from).collect();
    let binary = format!("built{}", std::env::consts::EXE_SUFFIX);
    match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "py" => {
            put([harness!("harness.py"), ("solution.py", &source)])?;
            Ok(words(&[&run(&["python3", "python"], &["--version"])?, "-X", "utf8", "harness.py", "solution.py"]))
        }
        "js" => {
            put([harness!("harness.cjs"), ("solution.js", &source)])?;
            Ok(words(&[&run(&["node", "nodejs"], &["--version"])?, "harness.cjs", "solution.js"]))
        }
        "java" => {
            // The lines keep their numbers.
            let lines = source.lines().map(|line| if line.trim_start().starts_with("package ") { "" } else { line });
            put([harness!("DungeonLabHarness.java"), ("Solution.java", &(JAVA_IMPORTS.to_owned() + &lines.collect::<Vec<_>>().join("\n")))])?;
            run(&["javac"], &["-encoding", "UTF-8", "Solution.java", "DungeonLabHarness.java"])?;
            Ok(words(&["java", "-Xss64m", "-cp", ".", "DungeonLabHarness"]))
        }
        "cpp" | "cc" | "cxx" => {
            put([harness!("harness.cpp"), ("solution.cpp", &source)])?;
            run(&["g++", "clang++", "c++"], &["-std=c++20", "-O2", "-D_GLIBCXX_ASSERTIONS", "harness.cpp", "-o", &binary])?;
            Ok(vec![folder.join(binary).into()])
        }
        "rs" => {
            let is_declaration = |line: &str| line.contains("struct Solution") && !line.trim_start().starts_with("//");
            let declaration = if source.lines().any(is_declaration) { "" } else { "struct Solution;" };
            put([harness!("harness.rs"), ("solution.rs", &format!("{source}{RUST_ENTRY}{declaration}"))])?;
            run(&["rustc"], &["--edition=2021", "-O", "-Awarnings", "harness.rs", "-o", &binary])?;
            Ok(vec![folder.join(binary).into()])
        }
        _ => Err(Error::Unusable("a solution ends in .py, .js, .java, .cpp or .rs. Any other can be tested with `dungeonlab judge -- COMMAND`".into())),
    }
}

/// Runs the first of `tools` that is installed, and returns its name.
fn run_tool(
    tools: &[&str],
    arguments: &[&str],
    folder: &Path,
    progress: &Progress,
) -> Result<String, Error> {
    for &tool in tools {
        let mut process = match Process::start(
            Command::new(tool).args(arguments).current_dir(folder),
            Stdio::null(),
        ) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            started => started?,
        };
        return match process.listen(None, BUILD_LIMIT, progress)? {
            Event::Ended(status) if status.success() => Ok(tool.into()),
            Event::Ended(_) => {
                let said = format!("{}{}", process.out, process.err).replace(JAVA_IMPORTS, "");
                Err(Error::Unusable(format!(
                    "{tool} can't build it:\n{}",
                    said.trim_end().lines().take(40).collect::<Vec<_>>().join("\n")
                )))
            }
            _ => Err(Error::Unusable(format!("{tool} did not finish in two minutes"))),
        };
    }
    Err(Error::Unusable(format!(
        "it needs {}, which is not installed or not on the PATH",
        tools[0]
    )))
}
