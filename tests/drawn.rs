//! Maps are read as their own editors draw them, and their cells hold the kinds of their tiles.

use std::fs;
use std::path::{Path, PathBuf};

use dungeonlab::{Dungeon, Pos, format};
use serde_json::{Value, json};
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

    #[track_caller]
    fn edit(&self, name: &str, old: &str, new: &str) -> &Self {
        let text = fs::read_to_string(self.path(name)).unwrap();
        assert!(text.contains(old), "{name} lacks {old}");
        fs::write(self.path(name), text.replacen(old, new, 1)).unwrap();
        self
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
fn two_classes_of_one_value_are_two_kinds_in_the_order_of_their_tiles() {
    let folder = Folder::new();
    let dungeon = folder.read(TWO_KINDS);
    assert_eq!(kinds(&dungeon), "Goblin -3, Spikes -3, Potion 4");
    assert_eq!(row(&dungeon, 0), "0, Goblin, Spikes, Potion");
    assert_eq!(row(&dungeon, 1), "Spikes, Goblin, Potion, Goblin");

    let moved = folder.edit(TWO_KINDS, "1,2,3,4,", "4,3,3,2,").read(TWO_KINDS);
    assert_eq!(kinds(&moved), kinds(&dungeon));
    assert_eq!(row(&moved, 0), "Potion, Spikes, Spikes, Goblin");
}

#[test]
fn a_stored_kind_comes_first_and_takes_the_value_of_its_tile() {
    let stored = json!({"kinds": [{"name": "Spikes", "value": -9, "icon": "spikes"}]});
    let dungeon = Folder::new().store(TWO_KINDS, "dungeonlab_extras", stored).read(TWO_KINDS);
    assert_eq!(kinds(&dungeon), "Spikes -3, Goblin -3, Potion 4");
    assert_eq!(dungeon.details.kinds[0].icon, "spikes");
    assert_eq!(row(&dungeon, 0), "0, Goblin, Spikes, Potion");
}

#[test]
fn a_kind_that_an_earlier_release_renamed_keeps_its_cells() {
    let stored = json!({"kinds": [{"name": "Elixir", "value": 4}]});
    let dungeon = Folder::new().store(TWO_KINDS, "dungeonlab_extras", stored).read(TWO_KINDS);
    assert_eq!(kinds(&dungeon), "Elixir 4, Goblin -3, Spikes -3");
}

#[test]
fn a_class_with_two_values_is_numbered_and_one_with_two_tiles_is_one_kind() {
    let folder = Folder::new();
    folder.edit(TWO_KINDS, "Spikes", "Goblin").edit(TWO_KINDS, "Potion", "Goblin");
    let dungeon = folder.read(TWO_KINDS);
    assert_eq!(kinds(&dungeon), "Goblin -3, Goblin 2 4");
    assert_eq!(row(&dungeon, 0), "0, Goblin, Goblin, Goblin 2");

    let stored =
        json!({"kinds": [{"name": "Goblin 2", "value": 7}, {"name": "Goblin", "value": -3}]});
    let dungeon = folder.store(TWO_KINDS, "dungeonlab_extras", stored).read(TWO_KINDS);
    assert_eq!(kinds(&dungeon), "Goblin 2 4, Goblin -3");
}

#[test]
fn an_object_is_of_its_own_class_or_else_of_its_tile() {
    let objects = r#"<objectgroup><object gid="3" x="0" y="32"/>
        <object gid="3" type="Pit" x="32" y="32"/></objectgroup></map>"#;
    let dungeon = Folder::new().edit(TWO_KINDS, "</map>", objects).read(TWO_KINDS);
    assert_eq!(row(&dungeon, 0), "Spikes, Pit, Spikes, Potion");
}

#[test]
fn the_hp_of_a_tile_beats_a_remembered_choice() {
    let choices = json!({"art:1": "-8"});
    let dungeon = Folder::new().store(TWO_KINDS, "dungeonlab_tiles", choices).read(TWO_KINDS);
    assert_eq!(kinds(&dungeon), "Goblin -3, Spikes -3, Potion 4");
}
