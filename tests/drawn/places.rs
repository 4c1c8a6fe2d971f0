//! Templates, class defaults, offsets and draw order in Tiled maps.

use dungeonlab::format;
use serde_json::json;

use crate::{Folder, kinds};

const MAP: &str = "template.tmx";
const INSTANCE: &str = r#"<object id="1" template="trap.tx" x="32" y="48"/>"#;
const MIDDLE: &str = "0 0 0 / 0 -5 0 / 0 0 0";
const CORNER: &str = "0 0 0 / 0 0 0 / 0 0 -5";
const FLOOR: &str = "0 0 0 / 0 0 0 / 0 0 0";

fn hp(value: i32) -> String {
    format!(r#"<properties><property name="hp" type="int" value="{value}"/></properties>"#)
}

/// The map with a floor of 3 × 3, and these layers on it.
fn with_layers(layers: &str) -> Folder {
    let folder = Folder::new();
    folder.edit(MAP, INSTANCE, "").edit(MAP, "</map>", &format!("{layers}</map>"));
    folder
}

fn tile_layer(attributes: &str, numbers: &str) -> String {
    format!(
        r#"<layer name="traps" width="3" height="3" {attributes}><data encoding="csv">{numbers}</data></layer>"#
    )
}

/// Adds a copy of the tileset that starts at 5 and has a drawing offset.
fn add_shifted_tileset(folder: &Folder, x: i32, y: i32) {
    folder.put("u.tsx", std::fs::read(folder.path("t.tsx")).unwrap());
    folder.edit("u.tsx", "name=\"t\"", "name=\"u\"");
    folder.edit("u.tsx", "<image", &format!(r#"<tileoffset x="{x}" y="{y}"/><image"#));
    folder.edit(MAP, "<layer", r#"<tileset firstgid="5" source="u.tsx"/><layer"#);
}

#[test]
fn an_object_outranks_its_template_and_that_its_tile() {
    let folder = Folder::new();
    folder.edit("trap.tx", "16\"/>", &format!("16\" type=\"Pit\">{}</object>", hp(-7)));
    assert_eq!(kinds(&folder.read(MAP)), "Pit -7");
    folder.edit(MAP, "48\"/>", &format!("48\" type=\"Hole\">{}</object>", hp(-8)));
    assert_eq!(kinds(&folder.read(MAP)), "Hole -8");

    let changed = |attribute: &str| {
        Folder::new().edit(MAP, "template=", &format!("{attribute} template=")).cells(MAP)
    };
    assert_eq!(changed("gid='3'"), "0 0 0 / 0 0 0 / 0 0 3");
    assert_eq!(changed("visible='0'"), FLOOR);
    assert_eq!(changed("width='4' height='48'"), "0 0 0 / 0 0 -5 / 0 0 0");
    assert_eq!(changed("rotation='270'"), "0 0 0 / 0 0 0 / 0 -5 0");
}

#[test]
fn a_template_numbers_its_tiles_in_its_own_way_from_its_own_folder() {
    let folder = Folder::new();
    let template = json!({
        "type": "template", "tileset": {"firstgid": 11, "source": "../t.tsx"},
        "object": {"gid": 12 + (1u32 << 31), "width": 16, "height": 16},
    });
    folder.put("things/trap.tj", template.to_string()).edit(MAP, "trap.tx", "things/trap.tj");
    assert_eq!(folder.cells(MAP), CORNER);

    // Its tileset need not be one of the map's.
    folder.edit("things/trap.tj", "t.tsx", "art.tsx");
    assert_eq!(kinds(&folder.read(MAP)), "Goblin -5");
    assert_eq!(folder.cells(MAP), CORNER);
}

#[test]
fn a_template_that_cannot_be_read_is_named_unless_its_layer_is_hidden() {
    let folder = Folder::new();
    folder.edit("trap.tx", "t.tsx", "gone.tsx");
    assert!(folder.refusal(MAP).contains("gone.tsx"));
    folder.edit(MAP, "trap.tx", "gone.tx");
    assert!(folder.refusal(MAP).contains("layer “things”: the template gone.tx can't be read"));
    assert_eq!(folder.edit(MAP, "<objectgroup", "<objectgroup visible='0'").cells(MAP), FLOOR);
}

#[test]
fn a_json_map_has_templates_offsets_and_a_draw_order_too() {
    let objects = json!([
        {"template": "trap.tx", "x": 0, "y": 34}, {"gid": 3, "x": 0, "y": 30, "width": 16, "height": 16},
    ]);
    for (order, value) in [("topdown", -5), ("index", 3)] {
        let map = json!({
            "type": "map", "orientation": "orthogonal", "tilewidth": 16, "tileheight": 16,
            "tilesets": [{"firstgid": 1, "source": "t.tsx"}],
            "layers": [
                {"type": "tilelayer", "name": "floor", "width": 3, "height": 3, "data": vec![1; 9]},
                {"type": "group", "offsetx": 10, "layers": [
                    {"type": "objectgroup", "offsetx": 6, "draworder": order, "objects": objects},
                ]},
            ],
        });
        let cells = Folder::new().put("map.tmj", map.to_string()).cells("map.tmj");
        assert_eq!(cells, format!("0 0 0 / 0 {value} 0 / 0 0 0"));
    }
}

#[test]
fn a_shifted_tile_layer_goes_by_where_the_middles_of_its_tiles_are() {
    let cells = |offset: &str| with_layers(&tile_layer(offset, "0,0,0,0,2,0,0,0,0")).cells(MAP);
    assert_eq!(cells("offsetx='16' offsety='9'"), CORNER);
    assert_eq!(cells("offsetx='8' offsety='-8'"), MIDDLE);
    assert_eq!(cells("offsetx='-9'"), "0 0 0 / -5 0 0 / 0 0 0");
    assert_eq!(cells("offsetx='32'"), "0 0 0 X / 0 0 0 -5 / 0 0 0 X");
}

#[test]
fn a_drawing_offset_moves_a_whole_layer_or_is_refused_by_name() {
    let folder = with_layers(&tile_layer("", "6,0,0,0,0,0,0,0,0"));
    add_shifted_tileset(&folder, 16, 16);
    assert_eq!(folder.cells(MAP), MIDDLE);
    let refusal = folder.edit(MAP, "6,0,", "6,2,").refusal(MAP);
    assert!(refusal.contains("layer “traps”: the drawing offset of the tileset u"), "{refusal}");
}

#[test]
fn a_large_tile_that_an_offset_lines_up_with_its_cell_stays_there() {
    let folder = with_layers(&tile_layer("", "0,0,0,0,6,0,0,0,0"));
    add_shifted_tileset(&folder, -16, 16);
    folder.edit("u.tsx", r#"tilewidth="16" tileheight="16""#, r#"tilewidth="48" tileheight="48""#);
    assert_eq!(folder.cells(MAP), MIDDLE);
}

#[test]
fn an_isometric_map_has_offsets_in_pixels_of_the_screen() {
    let objects = "<objectgroup offsety='16'><object gid='2' x='32' y='32'/></objectgroup>";
    for layers in [objects, &tile_layer("offsety='16'", "0,0,0,0,2,0,0,0,0")] {
        assert_eq!(with_layers(layers).edit(MAP, "orthogonal", "isometric").cells(MAP), CORNER);
    }
}

const BATS: &str = "class-default.tmx";
const PROJECT: &str = "class-default.tiled-project";

#[test]
fn a_class_gives_its_hp_to_what_it_is_for_and_has_none_of_its_own() {
    let object = "<objectgroup><object gid='3' type='Bat' x='0' y='16'/></objectgroup></map>";
    let folder = Folder::new();
    assert_eq!(folder.edit(BATS, "</map>", object).cells(BATS), "-2 0 0 / 0 0 0 / 0 0 -2");
    assert_eq!(folder.edit(PROJECT, "\"tile\", ", "").cells(BATS), "-2 0 0 / 0 0 0 / 0 0 0");
    assert_eq!(folder.edit(BATS, "gid='3'", "gid='1'").cells(BATS), FLOOR);
}

#[test]
fn the_project_may_be_above_the_map_and_keep_its_classes_in_another_file() {
    let folder = Folder::new();
    let map = "maps/cave/bats.tmx";
    folder.put(map, std::fs::read(folder.path(BATS)).unwrap());
    assert_eq!(kinds(&folder.read(map)), "Bat -2");

    folder.put(PROJECT, json!({"folders": ["maps"], "objectTypesFile": "types.xml"}).to_string());
    folder.put(
        "types.xml",
        "<objecttypes><objecttype name='Bat'><property name='hp' default='-6'/></objecttype></objecttypes>",
    );
    assert_eq!(kinds(&folder.read(map)), "Bat -6");
    assert_eq!(folder.edit(PROJECT, "maps", "others").cells(map), FLOOR);
}

#[test]
fn a_project_that_is_damaged_or_in_doubt_is_named() {
    let folder = Folder::new();
    folder.put("other.tiled-project", std::fs::read(folder.path(PROJECT)).unwrap());
    assert_eq!(kinds(&folder.read(BATS)), "Bat -2");
    assert!(folder.edit(PROJECT, "-2", "-4").refusal(BATS).contains("disagree"));
    let refusal = folder.put(PROJECT, "{").refusal(BATS);
    assert!(refusal.contains(PROJECT) && refusal.contains("2 or Bat (1 cell)"), "{refusal}");
}

#[test]
fn a_start_hp_that_is_the_games_own_is_skipped_with_a_note() {
    for (value, expected) in [("0", None), ("full", None), ("2.5", None), ("9.0", Some(9))] {
        let (folder, map) = (Folder::new(), "start-hp-zero.tmx");
        folder.edit(map, "value=\"0\"", &format!("value=\"{value}\""));
        let reading = format::read_file(folder.path(map)).unwrap().remove(0);
        assert_eq!(reading.dungeon.details.start_hp.map(|hp| hp.get()), expected);
        assert_eq!(reading.summary.contains("start_hp"), expected.is_none());
    }
}

#[test]
fn a_refusal_lists_every_tile_that_lacks_a_value() {
    let numbers: Vec<_> = (1..=300).map(|number| number.to_string()).collect();
    let map = format!(
        "<map><tileset firstgid='1' name='t'/><layer width='300' height='1'>\
         <data encoding='csv'>{}</data></layer></map>",
        numbers.join(",")
    );
    let refusal = format::read(map.as_bytes()).unwrap_err().to_string();
    assert!(numbers.iter().all(|number| refusal.contains(&format!(" {number} (1 cell)"))));
}
