//! Which tiles a map's cells get, and what becomes of its tilesets.

use std::fs;

use serde_json::{Value, json};

use crate::Folder;

/// A PNG of one red pixel.
fn red_picture() -> String {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 1, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[255, 0, 0]).unwrap();
    format!(
        "data:image/png;base64,{}",
        base64::Engine::encode(&base64::prelude::BASE64_STANDARD, png)
    )
}

impl Folder {
    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// The colour in the middle of each tile of the first row of a sheet.
    fn middles(&self, name: &str) -> Vec<[u8; 3]> {
        let decoder = png::Decoder::new(std::io::Cursor::new(self.bytes(name)));
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        let row = bytes[24 * frame.line_size..][..frame.line_size].as_chunks().0;
        row.iter().skip(24).step_by(48).copied().collect()
    }
}

#[test]
fn a_new_chunk_overlaps_no_other_and_one_that_does_is_read_as_tiled_draws_it() {
    let folder = Folder::with_cases("cases/drawn");
    let before = folder.text("small-chunks.tmx");
    folder.run("convert small-chunks.edit.json small-chunks.tmx").unwrap();
    assert!(
        folder.text("small-chunks.tmx").contains(r#"<chunk x="4" y="0" width="4" height="4">"#)
    );

    let over = r#"<chunk x="0" y="0" width="2" height="1">3,0</chunk></data>"#;
    folder.put("over.tmx", before.replace("</data>", over));
    let mut dungeon = folder.read("over.tmx");
    assert_eq!(dungeon["dungeon"][0], json!([3, null, 0, 0, null, null, null, null]));
    dungeon["dungeon"][0] = json!([0, 0, 0, 0, 3, 3, 3, 3]);
    folder.put("new.json", &dungeon);
    folder.run("convert new.json over.tmx").unwrap();
    assert_eq!(folder.read("over.tmx"), dungeon);
}

#[test]
fn an_edited_tile_or_object_stays_where_it_is_and_upright() {
    for (map, edit, expected) in [
        ("centred-object", "middle-minus7", r#"gid="5" x="12" y="36""#),
        ("object-own-hp", "middle-minus7", r#"gid="2" x="16" y="32""#),
        ("object-own-hp", "middle-wall", r#"gid="5" x="16" y="32""#),
        ("flipped-edit", "middle-minus7", "1,5,1,"),
    ] {
        let folder = Folder::with_cases("cases/drawn");
        folder.run(&format!("convert {edit}.edit.json {map}.tmx")).unwrap();
        let saved = folder.text(&format!("{map}.tmx"));
        assert!(saved.contains(expected), "{saved}");
    }
}

#[test]
fn a_kind_s_new_value_changes_its_hp_and_nothing_else() {
    let folder = Folder::with_cases("cases/drawn");
    let goblin = r#"Goblin"><properties><property name="hp" type="int" value="#;
    let spare = r#"<tile id="4"><properties><property name="hp" value="-3"/></properties></tile>"#;
    let before =
        folder.text("two-kinds-one-value.tmx").replace("</tileset>", &format!("{spare}</tileset>"));
    folder.put("m.tmx", &before);
    folder.run("replace m.tmx --from Goblin --to -4 -o m.tmx").unwrap();
    assert_eq!(
        folder.text("m.tmx"),
        before.replace(&format!("{goblin}\"-3"), &format!("{goblin}\"-4"))
    );

    let before = folder.text("object-own-hp.tmx").replace(r#"gid="2""#, r#"type="Boss" gid="2""#);
    folder.put("m.tmx", &before);
    folder.run("replace m.tmx --from Boss --to -20 -o m.tmx").unwrap();
    assert!(
        folder.text("m.tmx").contains(before.replace("-9", "-20").split_once("<layer").unwrap().1)
    );
}

#[test]
fn a_shared_tileset_needs_overwrite_and_a_failure_leaves_both_files() {
    let folder = Folder::with_cases("cases/drawn");
    let (before, map, art) =
        (folder.snapshot(), folder.text("external-tileset.tmx"), folder.text("art.tsx"));
    let replace = "replace external-tileset.tmx --from Goblin --to -4 -o external-tileset.tmx";
    let refusal = folder.run(replace).unwrap_err();
    assert!(refusal.contains("art.tsx") && refusal.contains("--overwrite"), "{refusal}");
    for name in ["external-tileset.tmx", "art.tsx"] {
        let path = folder.0.path().join(name);
        let usual = path.metadata().unwrap().permissions();
        let mut read_only = usual.clone();
        read_only.set_readonly(true);
        fs::set_permissions(&path, read_only).unwrap();
        let failure = folder.run(&format!("{replace} --overwrite")).unwrap_err();
        assert!(failure.contains(&format!("{name}: the file is read-only")), "{failure}");
        assert_eq!(folder.snapshot(), before);
        fs::set_permissions(path, usual).unwrap();
    }
    folder.run(&format!("{replace} --overwrite")).unwrap();
    assert_eq!(folder.text("external-tileset.tmx"), map);
    assert_eq!(folder.text("art.tsx"), art.replace("-5", "-4"));
}

#[test]
fn a_tile_takes_a_new_hp_wherever_its_tileset_keeps_that() {
    for (cases, name) in [
        ("tiled", "csv.tmj"),
        ("tiled", "ext_tsj.tmx"),
        ("maps", "tiled-1.1.json"),
        ("maps", "upper-case-hp.tmx"),
    ] {
        let folder = Folder::with_cases(&format!("cases/{cases}"));
        for value in ["77", "X", "-2"] {
            let expected = folder.read(&format!("{name} --tile 2={value}"));
            assert_ne!(folder.read(name), expected, "{name}");
            folder.run(&format!("convert {name} {name} --tile 2={value} --overwrite")).unwrap();
            assert_eq!(folder.read(name), expected, "{name}");
            assert!(!folder.text(name).contains(".tiles.png"), "{name}");
        }
    }
}

#[test]
fn a_new_map_has_a_tile_for_each_kind_and_its_sheet_follows_them() {
    let folder = Folder::with_cases("cases/drawn");
    let dungeon: Value = json!({
        "format": "dungeonlab", "version": 3, "max_hp": 20,
        "kinds": [{"name": "Goblin", "value": -3}, {"name": "Spikes", "value": -3, "picture": red_picture()}],
        "cell_kinds": [[null, "Spikes", null]], "dungeon": [[-3, -3, 0]],
    });
    folder.put("d.json", &dungeon);
    for map in ["m.tmx", "m.tmj"] {
        let sheet = format!("{map}.tiles.png");
        folder.run(&format!("convert d.json {map}")).unwrap();
        assert_eq!(folder.read(map), dungeon);
        let is_red = folder.middles(&sheet).into_iter().map(|colour| colour == [255, 0, 0]);
        assert!(is_red.eq([false, true, false]));

        let drawn = folder.bytes(&sheet);
        folder.run(&format!("replace {map} --from Goblin --to -4 -o {map}")).unwrap();
        assert_ne!(folder.bytes(&sheet), drawn);
        folder.run(&format!("convert d.json {map}")).unwrap();
        assert_eq!((folder.read(map), folder.bytes(&sheet)), (dungeon.clone(), drawn));
    }
}

#[test]
fn a_sheet_that_an_earlier_release_drew_still_grows() {
    let folder = Folder::with_cases("fixtures/v1");
    let files = folder.snapshot().len();
    let drawn = folder.bytes("dungeon.tmx.tiles.png");
    folder.put("new.csv", "123,456");
    folder.run("convert new.csv dungeon.tmx").unwrap();
    assert_ne!(folder.bytes("dungeon.tmx.tiles.png"), drawn);
    assert_eq!(folder.snapshot().len(), files + 1);
}
