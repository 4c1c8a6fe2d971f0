//! Which of an LDtk level's layers are read, where, and as which kinds.

use dungeonlab::format;

use crate::{Folder, kinds, row};

const FINER: &str = "empty-finer-layer.ldtk";
/// Two layers with one value each: the first at (0, 1), and the second at (1, 0).
const TWO_LAYERS: &str = "same-number.ldtk";

fn named(first: &str, second: &str) -> Folder {
    let folder = Folder::new();
    for name in [first, second] {
        folder.edit(TWO_LAYERS, "\"identifier\": null", &format!("\"identifier\": \"{name}\""));
    }
    folder
}

#[test]
fn a_finer_layer_is_read_only_if_it_has_cells() {
    let folder = Folder::new();
    folder.edit(FINER, "\"intGridCsv\": [0", "\"intGridCsv\": [1");
    assert!(folder.refusal(FINER).contains("Shadows:1 or shade (1 cell)"));
    let dungeon = folder.edit(FINER, "shade", "healing_2").read(FINER);
    assert_eq!(row(&dungeon, 0), "2, 0, 0, 0, 0, 0");
}

#[test]
fn a_shifted_layer_is_read_where_it_is_drawn() {
    let folder = named("damage_5", "healing_2");
    folder.edit(TWO_LAYERS, "\"__pxTotalOffsetY\": 0", "\"__pxTotalOffsetY\": 16");
    assert_eq!(folder.cells(TWO_LAYERS), "0 0 0 / 2 -5 0 / 0 0 0");
    // LDtk may give such a layer only the cells that fit in the level.
    folder.edit(TWO_LAYERS, "\"__cHei\": 3", "\"__cHei\": 2");
    folder.edit(TWO_LAYERS, "[0, 1, 0, 0, 0, 0, 0, 0, 0]", "[0, 1, 0, 0, 0, 0]");
    assert_eq!(folder.cells(TWO_LAYERS), "0 0 0 / 2 -5 0 / 0 0 0");
    folder.edit(TWO_LAYERS, "\"__pxTotalOffsetX\": 0", "\"__pxTotalOffsetX\": -32");
    assert_eq!(folder.cells(TWO_LAYERS), "0 0 0 / 2 0 0 / 0 0 0");
}

#[test]
fn a_refusal_tells_two_values_of_one_number_apart() {
    let refusal = Folder::new().refusal(TWO_LAYERS);
    assert!(refusal.ends_with("Traps:1 (1 cell), Potions:1 (1 cell)"), "{refusal}");
}

#[test]
fn a_wall_speaks_for_itself_in_any_project() {
    assert_eq!(named("Wall", "healing_2").cells(TWO_LAYERS), "0 X 0 / 2 0 0 / 0 0 0");
}

#[test]
fn words_after_the_number_name_a_kind() {
    let pack = std::fs::read(named("damage_3_goblin", "Damage_3_Pit").path(TWO_LAYERS)).unwrap();
    let dungeon = format::read_pack(&pack).unwrap().level(0).unwrap();
    assert_eq!(kinds(&dungeon), "goblin -3, Pit -3");
    assert_eq!([row(&dungeon, 0), row(&dungeon, 1)], ["0, goblin, 0", "Pit, 0, 0"]);
    assert_eq!(kinds(&named("damage_3_imp", "damage_4_imp").read(TWO_LAYERS)), "imp -3, imp 2 -4");
    assert!(named("damage_1_5", "wall").refusal(TWO_LAYERS).contains("damage_1_5"));
}
