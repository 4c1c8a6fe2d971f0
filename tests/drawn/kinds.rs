//! The kinds that a Tiled map's cells hold.

use serde_json::json;

use crate::{Folder, TWO_KINDS, kinds, row};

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
