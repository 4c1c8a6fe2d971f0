//! Wrapping a solution in its language's harness, and building it with the user's own toolchain.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::entry::{Entry, code_only, declared_classes, is_grid};
use super::folder::is_header;
use super::process::{Event, Process};
use super::{Error, Language, Source, java, messages};
use crate::progress::Progress;

const BUILD_LIMIT: Duration = Duration::from_secs(120);
const MOST_ERROR_LINES: usize = 40;
/// The subfolder for helper files, where they can't stand in for a harness or a standard module.
const HELPERS: &str = "helpers";
const CPP_SANITIZERS: &str = "-fsanitize=address,return,integer-divide-by-zero";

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
    source: Source,
}

impl Built {
    pub fn new(source: &Source, profile: Profile, progress: &Progress) -> Result<Self, Error> {
        let mut entry = Entry::find(&source.text, source.language);
        if entry.is_none() && source.language == Language::Python {
            // A syntax error may be what hides it, and only the harness can name that.
            entry = Some(Entry::named("calculateMinimumHP"));
        }
        let entry = entry.ok_or_else(|| {
            Error::Unusable("it has no function calculateMinimumHP that takes the dungeon".into())
        })?;
        let file_name = match source.language {
            Language::Python => "solution.py".into(),
            Language::JavaScript => "solution.js".into(),
            Language::Java => {
                java::public_class(&source.text).unwrap_or("Solution".into()) + ".java"
            }
            Language::Cpp => "solution.cpp".into(),
            Language::Rust => "solution.rs".into(),
        };
        let folder = tempfile::tempdir()?;
        let builder = Builder {
            source,
            entry: &entry,
            file_name: &file_name,
            folder: folder.path(),
            profile,
            progress,
        };
        let words = builder.build()?;
        Ok(Self { folder, words, file_name, source: source.clone() })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// What the program printed as it failed, in terms of the user's own file.
    pub fn explain(&self, printed: &str) -> String {
        let mut crash = None;
        if self.source.language == Language::Cpp {
            crash = messages::cpp_crash(printed, &self.file_name, &self.source.text);
        }
        let text = crash.unwrap_or_else(|| messages::without_harness(printed));
        text.replace(&self.file_name, &messages::printable(&self.source.name))
    }
}

/// Builds in one folder. Each language's method returns the command that runs the result.
struct Builder<'a> {
    source: &'a Source,
    entry: &'a Entry,
    file_name: &'a str,
    folder: &'a Path,
    profile: Profile,
    progress: &'a Progress,
}

impl Builder<'_> {
    fn build(&self) -> Result<Vec<OsString>, Error> {
        let Source { language, text, helpers, .. } = self.source;
        std::fs::create_dir(self.folder.join(HELPERS))?;
        for helper in helpers {
            let name = format!("{HELPERS}/{}", helper.name);
            match language {
                Language::Java => self.write(&name, &java::standalone(&helper.text, false))?,
                _ => self.write(&name, &helper.text)?,
            }
        }
        match language {
            Language::Python => self.python(text),
            Language::JavaScript => self.javascript(text),
            Language::Java => self.java(text),
            Language::Cpp => self.cpp(text),
            Language::Rust => self.rust(text),
        }
    }

    fn python(&self, source: &str) -> Result<Vec<OsString>, Error> {
        self.write("harness.py", include_str!("../../assets/harness/harness.py"))?;
        self.write(self.file_name, source)?;
        let python = self.find_python()?;
        Ok(command(&[python, "-X", "utf8", "harness.py", self.file_name, &self.entry.function]))
    }

    /// The first name under which Python 3 answers. On Windows, `python3` and `python` may be
    /// stubs that only point to the Store, and `python` is still Python 2 in places.
    fn find_python(&self) -> Result<&'static str, Error> {
        for python in ["python3", "python", "py"] {
            let is_python_3 = self
                .run(&[python], &["-c", "import sys; sys.exit(sys.version_info[0] < 3)"])
                .is_ok();
            self.progress.check()?;
            if is_python_3 {
                return Ok(python);
            }
        }
        Err(Error::Unusable("it needs python3, which is not installed or not on the PATH".into()))
    }

    fn javascript(&self, source: &str) -> Result<Vec<OsString>, Error> {
        self.write("harness.cjs", include_str!("../../assets/harness/harness.cjs"))?;
        self.write(self.file_name, source)?;
        let (node, _) = self.run(&["node", "nodejs"], &["--version"])?;
        Ok(command(&[node, "harness.cjs", self.file_name, &self.entry.function]))
    }

    fn java(&self, source: &str) -> Result<Vec<OsString>, Error> {
        let harness = "DungeonLabHarness.java";
        let Entry { classes, function, .. } = self.entry;
        self.write(harness, include_str!("../../assets/harness/DungeonLabHarness.java"))?;
        self.write(self.file_name, &java::standalone(source, classes.is_empty()))?;
        // The compiler turns to this only if the solution has no `Pair` of its own.
        let pair = format!("{HELPERS}/Pair.java");
        if !self.folder.join(&pair).exists() {
            self.write(&pair, include_str!("../../assets/harness/Pair.java"))?;
        }
        let options = ["-g", "-encoding", "UTF-8", "-d", ".", "-sourcepath", HELPERS];
        self.run(&["javac"], &[&options[..], &[self.file_name, harness]].concat())?;
        let class = if classes.is_empty() { "Solution".into() } else { classes.join("$") };
        let class = format!("-Dsolution.class={class}");
        let method = format!("-Dsolution.method={function}");
        Ok(command(&["java", "-Xss64m", &class, &method, "-cp", ".", "DungeonLabHarness"]))
    }

    fn cpp(&self, source: &str) -> Result<Vec<OsString>, Error> {
        self.write("harness.cpp", include_str!("../../assets/harness/harness.cpp"))?;
        self.write("harness.h", &cpp_call(self.entry, source))?;
        self.write(self.file_name, source)?;
        let units = cpp_units(self.source);
        let mut standards = vec!["-std=c++17", "-std=c++20", "-std=c++23"];
        let mut options = vec!["-g", "-D_GLIBCXX_ASSERTIONS", "-iquote", HELPERS, "harness.cpp"];
        options.extend(units.iter().map(String::as_str));
        match self.profile {
            Profile::Judging => options.extend(["-O1", CPP_SANITIZERS]),
            Profile::Debugging => options.push("-O0"),
        }
        let binary = binary_name();
        // What the compiler turns out to lack is left out.
        let warnings = loop {
            let standard = standards.last().copied().unwrap_or_default();
            let arguments = [&options[..], &[standard, "-o", &binary]].concat();
            let error = match self.run(&["g++", "clang++", "c++"], &arguments) {
                Ok((_, warnings)) => break warnings,
                Err(error) => error,
            };
            let message = error.to_string();
            let lacks_sanitizer = ["-lasan", "libasan", "ubsan", "clang_rt", "-fsanitize"]
                .iter()
                .any(|mark| message.contains(mark));
            if standards.len() > 1 && message.contains(standard) {
                standards.pop();
            } else if lacks_sanitizer && options.contains(&CPP_SANITIZERS) {
                options.retain(|&option| option != CPP_SANITIZERS);
            } else {
                return Err(error);
            }
        };
        let function = &self.entry.function;
        let lines: Vec<_> = warnings.lines().collect();
        if lines.windows(2).any(|it| it[0].contains(function) && it[1].contains("no return")) {
            return Err(Error::Unusable(format!("{function} has no `return` statement")));
        }
        Ok(vec![self.folder.join(binary).into()])
    }

    fn rust(&self, source: &str) -> Result<Vec<OsString>, Error> {
        let code = code_only(source, Language::Rust);
        let is_declared = declared_classes(&code).contains(&"Solution");
        let declaration = if is_declared { "" } else { "struct Solution;" };
        let owner = if code.contains("impl Solution") { "Solution::" } else { "" };
        let function = &self.entry.function;
        let call = format!(
            "pub fn answer(dungeon: Vec<Vec<i32>>) -> i32 {{ {owner}{function}(dungeon) }}"
        );
        self.write("harness.rs", include_str!("../../assets/harness/harness.rs"))?;
        self.write("call.harness.rs", &format!("{call}{declaration}"))?;
        self.write(self.file_name, &format!("{source}\ninclude!(\"call.harness.rs\");"))?;
        let binary = binary_name();
        self.run(&["rustc"], &["--edition=2021", "-O", "-Awarnings", "harness.rs", "-o", &binary])?;
        Ok(vec![self.folder.join(binary).into()])
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        std::fs::write(self.folder.join(name), text)
    }

    /// Runs the first of `tools` that is installed, and returns its name and its warnings.
    fn run<'t>(&self, tools: &[&'t str], arguments: &[&str]) -> Result<(&'t str, String), Error> {
        for &tool in tools {
            let mut command = Command::new(tool);
            command.args(arguments).current_dir(self.folder).env("LANGUAGE", "en");
            let mut process = match Process::start(&mut command, Stdio::null()) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                started => started?,
            };
            return match process.listen(None, BUILD_LIMIT, self.progress)? {
                Event::Ended(status) if status.success() => Ok((tool, process.err.clone())),
                Event::Ended(_) => Err(self.failure(tool, &process)),
                _ => Err(Error::Unusable(format!("{tool} did not finish in two minutes"))),
            };
        }
        let tool = tools[0];
        Err(Error::Unusable(format!("it needs {tool}, which is not installed or not on the PATH")))
    }

    fn failure(&self, tool: &str, process: &Process) -> Error {
        let printed = messages::without_harness(&format!("{}{}", process.out, process.err));
        let printed = printed.replace(self.file_name, &messages::printable(&self.source.name));
        let lines: Vec<_> = printed.trim_end().lines().take(MOST_ERROR_LINES).collect();
        if self.source.language == Language::Cpp && !printed.contains("error") {
            let function = &self.entry.function;
            return Error::Unusable(format!(
                "{function} can't be called. It has to be public, take a vector<vector<int>> and \
                 return a number, and its braces have to match"
            ));
        }
        Error::Unusable(format!("{tool} can't build it:\n{}", lines.join("\n")))
    }
}

fn command(words: &[&str]) -> Vec<OsString> {
    words.iter().map(OsString::from).collect()
}

fn binary_name() -> String {
    format!("built{}", std::env::consts::EXE_SUFFIX)
}

/// The helper files that define what a helper header declares, and that nothing includes.
fn cpp_units(source: &Source) -> Vec<String> {
    let Source { text, helpers, .. } = source;
    let names = || helpers.iter().map(|helper| Path::new(&helper.name));
    let is_unit = |name: &&Path| {
        let has_header = names().any(|it| is_header(it) && it.file_stem() == name.file_stem());
        let quoted = format!("{}\"", name.display());
        let is_included =
            text.contains(&quoted) || helpers.iter().any(|helper| helper.text.contains(&quoted));
        !is_header(name) && has_header && !is_included
    };
    names().filter(is_unit).map(|name| format!("{HELPERS}/{}", name.display())).collect()
}

/// The header that tells the C++ harness how to call `entry`, and declares its class if need be.
fn cpp_call(entry: &Entry, source: &str) -> String {
    let Entry { function, classes, parameters, member_type } = entry;
    let code = code_only(source, Language::Cpp);
    let mut sizes = ["rows", "columns"].into_iter();
    let arguments: Vec<_> = parameters
        .iter()
        .filter_map(|parameter| if is_grid(parameter) { Some("dungeon") } else { sizes.next() })
        .collect();
    let is_declared = classes.last().is_some_and(|it| declared_classes(&code).contains(&&**it));
    let scope = classes.join("::");
    let mut header = String::new();
    if let Some(returned) = member_type
        && !is_declared
    {
        header =
            format!("struct {scope} {{ {returned} {function}({}); }};\n", parameters.join(","));
    }
    let has_class = is_declared || member_type.is_some();
    let owner = if has_class { format!("make_unique<{scope}>()->") } else { scope + "::" };
    header + &format!("#define DUNGEONLAB_CALL {owner}{function}({})\n", arguments.join(", "))
}
