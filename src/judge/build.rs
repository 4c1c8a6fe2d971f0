//! Wrapping a solution in its language's harness, and building it with the user's own toolchain.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::process::{Event, Process};
use super::{Error, Language, Source};
use crate::progress::Progress;

const BUILD_LIMIT: Duration = Duration::from_secs(120);
const MOST_ERROR_LINES: usize = 40;
/// What LeetCode imports. It has no line end, so the solution's lines keep their numbers.
const JAVA_IMPORTS: &str = "import java.util.*; import java.util.function.*; \
                            import java.util.stream.*; import java.math.*; import java.io.*; ";
const RUST_ENTRY: &str = "\npub fn answer_for_the_judge(dungeon: Vec<Vec<i32>>) -> i32 { \
                          Solution::calculate_minimum_hp(dungeon) }\n";

/// What a solution is built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// Optimised, and with every check for overruns that the toolchain has.
    Judging,
    /// Unoptimised, with line numbers and local variables, and without a sanitizer.
    Debugging,
}

/// A solution that has been built with its harness, in a folder that lasts as long as this does.
///
/// The harness reads [`input`](super::input) from standard input. It prints [`MARK`](super::MARK)
/// and `ready` on a line of their own, and then a line with the mark and the answer for each case.
pub struct Built {
    folder: TempDir,
    /// The program and its arguments, to be run in the folder. They are `PYTHON -X utf8 harness.py
    /// ARGUMENTS…`, `java OPTIONS… CLASS`, `node harness.cjs ARGUMENTS…`, or one binary.
    pub words: Vec<OsString>,
    /// The name, without a folder, under which a debugger knows the user's file.
    pub file_name: String,
    /// The user's function that the harness calls, without its class.
    pub function: String,
}

impl Built {
    pub fn new(source: &Source, profile: Profile, progress: &Progress) -> Result<Self, Error> {
        let folder = tempfile::tempdir()?;
        let builder = Builder { folder: folder.path(), profile, progress };
        let (words, file_name) = match source.language {
            Language::Python => (builder.python(&source.text)?, "solution.py"),
            Language::JavaScript => (builder.javascript(&source.text)?, "solution.js"),
            Language::Java => (builder.java(&source.text)?, "Solution.java"),
            Language::Cpp => (builder.cpp(&source.text)?, "solution.cpp"),
            Language::Rust => (builder.rust(&source.text)?, "solution.rs"),
        };
        let function = match source.language {
            Language::Rust => "calculate_minimum_hp",
            _ => "calculateMinimumHP",
        };
        Ok(Self { folder, words, file_name: file_name.into(), function: function.into() })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }
}

/// Builds in one folder. Each language's method returns the command that runs the result.
struct Builder<'a> {
    folder: &'a Path,
    profile: Profile,
    progress: &'a Progress,
}

impl Builder<'_> {
    fn python(&self, source: &str) -> Result<Vec<OsString>, Error> {
        self.write("harness.py", include_str!("../../assets/harness/harness.py"))?;
        self.write("solution.py", source)?;
        let python = self.run(&["python3", "python"], &["--version"])?;
        Ok(command(&[python, "-X", "utf8", "harness.py", "solution.py"]))
    }

    fn javascript(&self, source: &str) -> Result<Vec<OsString>, Error> {
        self.write("harness.cjs", include_str!("../../assets/harness/harness.cjs"))?;
        self.write("solution.js", source)?;
        let node = self.run(&["node", "nodejs"], &["--version"])?;
        Ok(command(&[node, "harness.cjs", "solution.js"]))
    }

    fn java(&self, source: &str) -> Result<Vec<OsString>, Error> {
        // A package line is blanked rather than removed, so the lines keep their numbers.
        let lines: Vec<_> = source
            .lines()
            .map(|line| if line.trim_start().starts_with("package ") { "" } else { line })
            .collect();
        let harness = include_str!("../../assets/harness/DungeonLabHarness.java");
        self.write("DungeonLabHarness.java", harness)?;
        self.write("Solution.java", &format!("{JAVA_IMPORTS}{}", lines.join("\n")))?;
        self.run(
            &["javac"],
            &["-g", "-encoding", "UTF-8", "Solution.java", "DungeonLabHarness.java"],
        )?;
        Ok(command(&["java", "-Xss64m", "-cp", ".", "DungeonLabHarness"]))
    }

    fn cpp(&self, source: &str) -> Result<Vec<OsString>, Error> {
        self.write("harness.cpp", include_str!("../../assets/harness/harness.cpp"))?;
        self.write("solution.cpp", source)?;
        let level = if self.profile == Profile::Debugging { "-O0" } else { "-O2" };
        let arguments = ["-std=c++20", "-g", level, "-D_GLIBCXX_ASSERTIONS", "harness.cpp"];
        self.compile(&["g++", "clang++", "c++"], &arguments)
    }

    fn rust(&self, source: &str) -> Result<Vec<OsString>, Error> {
        let is_declared = source
            .lines()
            .any(|line| line.contains("struct Solution") && !line.trim_start().starts_with("//"));
        let declaration = if is_declared { "" } else { "struct Solution;" };
        self.write("harness.rs", include_str!("../../assets/harness/harness.rs"))?;
        self.write("solution.rs", &format!("{source}{RUST_ENTRY}{declaration}"))?;
        self.compile(&["rustc"], &["--edition=2021", "-O", "-Awarnings", "harness.rs"])
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        std::fs::write(self.folder.join(name), text)
    }

    /// Compiles to a binary, and returns the command that runs it.
    fn compile(&self, compilers: &[&str], arguments: &[&str]) -> Result<Vec<OsString>, Error> {
        let binary = format!("built{}", std::env::consts::EXE_SUFFIX);
        self.run(compilers, &[arguments, &["-o", &binary]].concat())?;
        Ok(vec![self.folder.join(binary).into()])
    }

    /// Runs the first of `tools` that is installed, and returns its name.
    fn run<'t>(&self, tools: &[&'t str], arguments: &[&str]) -> Result<&'t str, Error> {
        for &tool in tools {
            let mut command = Command::new(tool);
            command.args(arguments).current_dir(self.folder);
            let mut process = match Process::start(&mut command, Stdio::null()) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                started => started?,
            };
            return match process.listen(None, BUILD_LIMIT, self.progress)? {
                Event::Ended(status) if status.success() => Ok(tool),
                Event::Ended(_) => Err(build_failure(tool, &process)),
                _ => Err(Error::Unusable(format!("{tool} did not finish in two minutes"))),
            };
        }
        let tool = tools[0];
        Err(Error::Unusable(format!("it needs {tool}, which is not installed or not on the PATH")))
    }
}

fn command(words: &[&str]) -> Vec<OsString> {
    words.iter().map(OsString::from).collect()
}

fn build_failure(tool: &str, process: &Process) -> Error {
    let printed = format!("{}{}", process.out, process.err).replace(JAVA_IMPORTS, "");
    let lines: Vec<_> = printed.trim_end().lines().take(MOST_ERROR_LINES).collect();
    Error::Unusable(format!("{tool} can't build it:\n{}", lines.join("\n")))
}
