//! Reading and updating Tiled maps, and reading LDtk projects.

use std::fs;

use serde_json::{Value, json};

use crate::Folder;

#[test]
fn every_sample_map_has_its_expected_outcome() {
    let folder = Folder::with_cases("cases/maps");
    for (name, outcome) in folder.expected() {
        let options = outcome["options"].as_array().into_iter().flatten();
        let input = options.fold(name.clone(), |input, it| input + " " + it.as_str().unwrap());
        if outcome.get("error").is_some() {
            assert!(folder.run(&format!("solve {input}")).unwrap_err().contains("hexagonal"));
        } else if let Some(readings) = outcome.get("readings") {
            let picked = (1..)
                .map_while(|pick| folder.run(&format!("convert {input} - --pick {pick}")).ok());
            let found: Vec<Value> =
                picked.map(|text| serde_json::from_str(&text).unwrap()).collect();
            assert!(found.iter().any(|it| it["dungeon"] == readings[0]), "{name}: {found:?}");
        } else {
            assert_eq!(folder.read(&input)["dungeon"], outcome["dungeon"], "{name}");
        }
    }
}

#[test]
fn a_map_in_any_encoding_takes_known_values_new_values_and_walls() {
    let folder = Folder::with_cases("cases/tiled");
    for name in folder.expected().keys() {
        let (before, mut dungeon) = (folder.text(name), folder.read(name));
        folder.run(&format!("convert {name} {name}")).unwrap();
        assert_eq!(folder.text(name), before, "{name}");
        let known = dungeon["dungeon"][0][0].clone();
        for (column, value) in [(1, known), (2, json!(-777)), (1, json!(888)), (1, json!(null))] {
            dungeon["dungeon"][1][column] = value;
            dungeon["title"] = json!(format!("<\"{column}\">"));
            folder.put("new.json", &dungeon);
            folder.run(&format!("convert new.json {name}")).unwrap();
            assert_eq!(folder.read(name), dungeon, "{name}");
        }
        for kept in ["base64", "zlib", "gzip", "zstd", "chunk", "group", "hp.ts"] {
            assert_eq!(folder.text(name).contains(kept), before.contains(kept), "{name}: {kept}");
        }
    }
}

#[test]
fn one_changed_cell_changes_one_number_and_nothing_that_we_do_not_know() {
    let folder = Folder::with_cases("cases/tiled");
    let before = folder.text("csv.tmx").replace("</map>", " <!-- mine --><future a='1'/>\n</map>");
    folder.put("csv.tmx", &before);
    let mut dungeon = folder.read("csv.tmx");
    dungeon["dungeon"][0][1] = dungeon["dungeon"][0][0].clone();
    folder.put("new.json", dungeon);
    folder.run("convert new.json csv.tmx").unwrap();
    let after = folder.text("csv.tmx");
    assert_eq!(before.split(',').count(), after.split(',').count());
    assert_eq!(before.split(',').zip(after.split(',')).filter(|(old, new)| old != new).count(), 1);
}

#[test]
fn the_values_given_to_tiles_are_kept_in_the_map() {
    let folder = Folder::with_cases("cases/maps");
    let refusal = folder.run("solve no-hp-at-all.tmx").unwrap_err();
    assert!(refusal.contains("--tile") && refusal.contains("1 (3 cells)"), "{refusal}");
    folder.run("replace no-hp-at-all.tmx --tile 1=0 --tile 2=-5 --tile 3=X --from -5 --to -6 -o no-hp-at-all.tmx").unwrap();
    assert_eq!(
        folder.read("no-hp-at-all.tmx")["dungeon"],
        json!([[0, -6, -6], [null, 0, -6], [null, null, 0]])
    );
}

#[test]
fn what_cannot_be_updated_is_named_and_left_alone_until_overwrite() {
    let folder = Folder::with_cases("cases/maps");
    folder.put("small.csv", "-1,-2");
    folder.put("theirs.ldtk", "{\"levels\": []}");
    for (name, loss) in [
        ("floor-and-traps.tmx", "2 layers"),
        ("hexagonal.tmx", "hexagonal"),
        ("theirs.ldtk", "not a project that"),
    ] {
        let before = folder.snapshot();
        let refusal = folder.run(&format!("convert small.csv {name}")).unwrap_err();
        assert!(refusal.contains(loss) && refusal.contains("--overwrite"), "{refusal}");
        assert_eq!(folder.snapshot(), before);
        folder.run(&format!("convert small.csv {name} --overwrite")).unwrap();
        assert_eq!(folder.run(&format!("solve {name}")).unwrap(), "4\n");
    }
}

#[test]
fn a_failed_export_leaves_the_map_and_its_picture() {
    let folder = Folder::with_cases("cases/maps");
    folder.put("a.csv", "-1,-2");
    folder.put("b.csv", "-3,-4");
    folder.run("convert a.csv our:map.tmx").unwrap();
    assert!(folder.text("our:map.tmx").contains("source=\"our_map.tmx.tiles.png\""));
    let path = folder.0.path().join("our:map.tmx");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
    let before = folder.snapshot();
    assert!(folder.run("convert b.csv our:map.tmx").unwrap_err().contains("read-only"));
    assert_eq!(folder.snapshot(), before);
}

#[test]
fn a_pack_goes_to_ldtk_and_comes_back_whole() {
    let folder = Folder::with_cases("fixtures/v2");
    for _ in 0..2 {
        folder.run("convert pack.json new.ldtk").unwrap();
    }
    let pack = folder.read("pack.json");
    assert_eq!(folder.read("new.ldtk"), pack);

    let project = ldtk2::Ldtk::from_path(folder.0.path().join("new.ldtk")).unwrap();
    let values = &project.defs.layers[0].int_grid_values;
    let cell = |number: &i64| {
        let name =
            values.iter().find(|it| it.value == *number).and_then(|it| it.identifier.clone());
        let name = name.unwrap_or("0".into()).replace("damage_", "-").replace("healing_", "");
        json!(name.parse::<i64>().ok())
    };
    assert_eq!(project.levels.len(), pack["levels"].as_array().unwrap().len());
    for (index, level) in project.levels.iter().enumerate() {
        let layer = &level.layer_instances.as_ref().unwrap()[0];
        let rows = layer.int_grid_csv.chunks(layer.c_wid as usize);
        let rows: Value = rows.map(|row| row.iter().map(cell).collect::<Value>()).collect();
        assert_eq!(rows, pack["levels"][index]["dungeon"]);
    }
}

#[test]
fn another_ldtk_project_is_read_by_number_through_worlds_and_level_files() {
    let folder = Folder::with_cases("cases/maps");
    let layer = json!({"__type": "IntGrid", "__identifier": "Ground", "__cWid": 3, "__cHei": 2, "__gridSize": 16,
        "layerDefUid": 1, "visible": true, "intGridCsv": [0, 7, 2, 2, 0, 0]});
    folder.put("one.ldtkl", json!({"identifier": "One", "layerInstances": [layer]}));
    folder.put("game.ldtk", json!({
        "__header__": {"fileType": "LDtk Project JSON"}, "jsonVersion": "1.5.3", "levels": [],
        "defs": {"layers": [{"uid": 1, "identifier": "Ground", "__type": "IntGrid", "intGridValues": [
            {"value": 7, "identifier": "lava", "color": "#ff0000"}, {"value": 2, "identifier": null, "color": "#000000"}]}]},
        "worlds": [{"identifier": "World", "levels": [{"identifier": "One", "layerInstances": null, "externalRelPath": "one.ldtkl"}]}],
    }));
    assert!(folder.run("solve game.ldtk").unwrap_err().contains("7 or lava (1 cell)"));
    let pack = folder.read("game.ldtk --tile lava=-9 --tile 2=X");
    assert_eq!(pack["levels"][0]["dungeon"], json!([[0, -9, null], [null, 0, 0]]));
}

#[test]
fn a_map_of_our_own_takes_a_dungeon_of_any_size_unasked() {
    let folder = Folder::with_cases("fixtures/v1");
    for map in ["new.tmx", "new.tmj", "dungeon.tmx", "dungeon.tmj"] {
        for cells in [json!([[-1, -2]]), json!([[5, null], [7, 8], [9, -1]]), json!([[4]])] {
            folder.put("cells.txt", &cells);
            folder.run(&format!("convert cells.txt {map}")).unwrap();
            assert_eq!(folder.read(map)["dungeon"], cells);
        }
    }
    let is_second_picture =
        |(path, _): &(std::path::PathBuf, _)| path.ends_with("new.tmx.tiles-2.png");
    assert!(!folder.snapshot().iter().any(is_second_picture));
}

#[test]
fn of_readings_too_large_together_only_the_picked_one_is_decoded() {
    let folder = Folder::with_cases("cases/maps");
    let map = folder.text("floor-and-traps.tmx");
    let layers = &map[map.find("<layer").unwrap()..map.find("</map>").unwrap()];
    let notes = format!(
        "<properties><property name='notes' value='{}'/></properties>",
        "a".repeat(3_000_000)
    );
    folder.put("many.tmx", map.replace(layers, &(notes + &layers.repeat(99))));
    assert!(folder.run("solve many.tmx").unwrap_err().contains("199 readings"));
    assert_eq!(folder.read("many.tmx --pick 2")["dungeon"][0], json!([null, -20, null]));
    assert_eq!(folder.read("many.tmx --pick 199")["dungeon"][0], json!([0, -20, -5]));
}

#[test]
fn a_map_among_other_text_is_not_read_as_its_tile_numbers() {
    let folder = Folder::with_cases("cases/maps");
    for map in ["tiled-1.1.json", "upper-case-hp.tmx"] {
        folder.put("post.md", format!("My map:\n```\n{}\n```", folder.text(map)));
        assert!(folder.run("solve post.md").unwrap_err().contains("other text around it"));
    }
}

#[test]
fn a_map_keeps_the_details_that_another_dungeon_says_nothing_of() {
    let folder = Folder::with_cases("fixtures/v1");
    let bat = json!({"name": "Bat", "value": -2, "icon": "bat"});
    let mut all = json!({
        "format": "dungeonlab", "version": 1, "title": "Old", "author": "Ada", "notes": "Mind it",
        "puzzle": true, "start_hp": 9, "kinds": [bat], "music": "a.ogg", "dungeon": [[-2, 1]],
    });
    folder.put("old.json", &all);
    let new =
        json!({"title": "New", "kinds": [{"name": "Bat", "value": -3}], "dungeon": [[-3, 1]]});
    folder.put("new.json", &new);
    all["title"] = json!("New");
    all["kinds"][0]["value"] = json!(-3);
    all["dungeon"] = json!([[-3, 1]]);
    for map in ["m.tmx", "m.tmj"] {
        folder.run(&format!("convert old.json {map}")).unwrap();
        folder.run(&format!("convert new.json {map}")).unwrap();
        assert_eq!(folder.read(map), all);
    }
}
