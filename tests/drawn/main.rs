//! Maps are read as their own editors draw them, and their cells hold the kinds of their tiles.

mod art;
mod kinds;
mod ldtk;
mod places;

use std::fs;
use std::path::{Path, PathBuf};

use dungeonlab::{Cell, Dungeon, Grid, Pos, format};
use serde_json::Value;
use tempfile::TempDir;

fn cases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/drawn")
}

/// A copy of the cases, to be changed.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        for entry in fs::read_dir(cases()).unwrap().flatten() {
            fs::write(folder.path().join(entry.file_name()), fs::read(entry.path()).unwrap())
                .unwrap();
        }
        Self(folder)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    #[track_caller]
    fn edit(&self, name: &str, old: &str, new: &str) -> &Self {
        let text = fs::read_to_string(self.path(name)).unwrap();
        assert!(text.contains(old), "{name} lacks {old}");
        self.put(name, text.replacen(old, new, 1))
    }

    /// Gives a map a property of its own, which holds JSON.
    fn store(&self, name: &str, property: &str, value: Value) -> &Self {
        let list =
            format!("<properties><property name='{property}' value='{value}'/></properties>");
        self.edit(name, "<tileset", &(list + "<tileset"))
    }

    /// The reading with all the layers.
    #[track_caller]
    fn read(&self, name: &str) -> Dungeon {
        let readings = format::read_file(self.path(name));
        readings.unwrap_or_else(|error| panic!("{name}: {error}")).pop().unwrap().dungeon
    }

    /// The values of that reading, with `/` between the rows.
    #[track_caller]
    fn cells(&self, name: &str) -> String {
        let row = |row: &[Cell]| row.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ");
        self.read(name).grid.rows().map(row).collect::<Vec<_>>().join(" / ")
    }

    #[track_caller]
    fn refusal(&self, name: &str) -> String {
        format::read_file(self.path(name)).unwrap_err().to_string()
    }
}

fn kinds(dungeon: &Dungeon) -> String {
    let all = dungeon.details.kinds.iter().map(|kind| format!("{} {}", kind.name, kind.cell));
    all.collect::<Vec<_>>().join(", ")
}

/// The name of each cell's kind in a row, or else its value.
fn row(dungeon: &Dungeon, row: usize) -> String {
    let name = |pos: Pos| match dungeon.kind_at(pos) {
        Some(kind) => kind.name.clone(),
        None => dungeon.grid[pos].to_string(),
    };
    let columns = 0..dungeon.grid.size().columns();
    columns.map(|column| name(Pos::new(row, column))).collect::<Vec<_>>().join(", ")
}

const TWO_KINDS: &str = "two-kinds-one-value.tmx";

#[test]
fn every_sample_has_its_expected_cells() {
    let folder = Folder::new();
    let expected = fs::read(folder.path("expected.json")).unwrap();
    let expected: serde_json::Map<String, Value> = serde_json::from_slice(&expected).unwrap();
    assert_eq!(expected.len(), 7);
    for (name, outcome) in expected {
        let rows: Vec<Vec<i32>> = serde_json::from_value(outcome["readings"][0].clone()).unwrap();
        assert_eq!(folder.read(&name).grid, Grid::from_values(rows).unwrap(), "{name}");
    }
}
