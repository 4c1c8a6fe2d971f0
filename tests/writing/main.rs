//! Writing onto files that are there already, through the real binary.

mod guard;
mod ldtk;
mod maps;
mod tiles;

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::{Map, Value};
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn with_cases(name: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name))
            .unwrap()
            .flatten()
        {
            fs::write(folder.path().join(entry.file_name()), fs::read(entry.path()).unwrap())
                .unwrap();
        }
        Self(folder)
    }

    fn run(&self, arguments: &str) -> Result<String, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dungeonlab"));
        let output =
            command.current_dir(&self.0).args(arguments.split_whitespace()).output().unwrap();
        match output.status.code() {
            Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
            Some(2) => Err(String::from_utf8(output.stderr).unwrap()),
            _ => panic!("{arguments}: {output:?}"),
        }
    }

    fn read(&self, input: &str) -> Value {
        serde_json::from_str(&self.run(&format!("convert {input} -")).unwrap()).unwrap()
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn put(&self, name: &str, text: impl ToString) {
        fs::write(self.0.path().join(name), text.to_string()).unwrap();
    }

    fn expected(&self) -> Map<String, Value> {
        serde_json::from_str(&self.text("expected.json")).unwrap()
    }

    fn snapshot(&self) -> Vec<(std::path::PathBuf, Vec<u8>)> {
        let paths = fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().path());
        let mut files: Vec<_> = paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect();
        files.sort();
        files
    }
}
