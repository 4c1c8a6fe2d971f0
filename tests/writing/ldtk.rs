//! Updating an LDtk project of ours that has been worked on in LDtk.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::Folder;

const PROJECT: &str = "game.ldtk";

fn push(list: &mut Value, item: Value) {
    list.as_array_mut().unwrap().push(item);
}

impl Folder {
    fn project(&self) -> Value {
        serde_json::from_str(&self.text(PROJECT)).unwrap()
    }

    fn change_project(&self, change: impl FnOnce(&mut Value)) {
        let mut project = self.project();
        change(&mut project);
        self.put(PROJECT, serde_json::to_string_pretty(&project).unwrap());
    }

    /// Gives each level of the project an empty layer, above ours.
    fn add_layer(&self, name: &str, kind: &str, uid: u32) {
        self.change_project(|project| {
            let mut definition = project["defs"]["layers"][0].clone();
            let changes =
                json!({"identifier": name, "uid": uid, "doc": null, "__type": kind, "type": kind});
            definition.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
            project["defs"]["layers"].as_array_mut().unwrap().insert(0, definition);
            for level in project["levels"].as_array_mut().unwrap() {
                let mut layer = level["layerInstances"][0].clone();
                let cells = layer["__cWid"].as_u64().unwrap() * layer["__cHei"].as_u64().unwrap();
                layer["intGridCsv"] =
                    json!(vec![0; if kind == "IntGrid" { cells as usize } else { 0 }]);
                layer["__identifier"] = json!(name);
                layer["__type"] = json!(kind);
                layer["layerDefUid"] = json!(uid);
                level["layerInstances"].as_array_mut().unwrap().insert(0, layer);
            }
        });
    }

    /// The released project, with a layer, an entity, a value, a command and a layout added.
    fn worked_on() -> Self {
        let folder = Self::with_cases("fixtures/v2");
        folder.put(PROJECT, folder.text("pack.ldtk"));
        folder.add_layer("Things", "Entities", 5);
        folder.change_project(|project| {
            project["worldLayout"] = json!("Free");
            project["future"] = json!({"unheard of": [1.5]});
            push(&mut project["customCommands"], json!({"command": "make", "when": "AfterSave"}));
            let lava = json!({"value": 40, "identifier": "lava", "color": "#FF8800", "groupUid": 0});
            push(&mut project["defs"]["layers"][1]["intGridValues"], lava);
            project["levels"][1]["worldX"] = json!(300);
            let chest = json!({
                "__identifier": "Chest", "__grid": [0, 0], "__pivot": [0, 0], "__tags": [], "px": [0, 0],
                "__smartColor": "#FFFFFF", "iid": "a", "width": 16, "height": 16, "defUid": 6,
                "fieldInstances": [],
            });
            push(&mut project["levels"][1]["layerInstances"][0]["entityInstances"], chest);
        });
        folder
    }

    fn write_pack(&self, pack: &Value, flags: &str) -> Result<String, String> {
        self.put("new.json", pack);
        self.run(&format!("convert new.json {PROJECT} {flags}"))
    }

    /// Fails unless another library can read the project.
    fn assert_valid(&self) {
        ldtk2::Ldtk::from_path(self.0.path().join(PROJECT)).unwrap();
    }
}

#[test]
fn what_does_not_differ_is_not_touched() {
    let folder = Folder::worked_on();
    folder.put(PROJECT, format!("\u{feff}{}", folder.text(PROJECT)));
    let before = folder.text(PROJECT);
    for input in [PROJECT, "pack.json"] {
        folder.run(&format!("convert {input} {PROJECT}")).unwrap();
        assert_eq!(folder.text(PROJECT), before);
    }
    folder.run(&format!("replace {PROJECT} --level 1 --from 3 --to -4 -o {PROJECT}")).unwrap();
    let after = folder.text(PROJECT);
    assert_eq!(after.lines().count(), before.lines().count());
    assert_eq!(before.lines().zip(after.lines()).filter(|(old, new)| old != new).count(), 1);
}

#[test]
fn levels_are_edited_resized_added_and_moved_around_what_was_added() {
    let folder = Folder::worked_on();
    let before = folder.project();
    let mut pack = folder.read(PROJECT);
    pack["title"] = json!("Another \"name\"");
    pack["levels"][0]["dungeon"] = json!([[-77], [null], [0], [3]]);
    pack["levels"][0]["start_hp"] = json!(80);
    pack["levels"][1]["author"] = json!("Ada");
    pack["levels"].as_array_mut().unwrap().reverse();
    push(&mut pack["levels"], json!({"title": "The Gate 2", "dungeon": [[99, -77]]}));
    folder.write_pack(&pack, "").unwrap();
    assert_eq!(folder.read(PROJECT), pack);
    folder.assert_valid();

    let after = folder.project();
    for key in ["iid", "worldLayout", "future", "customCommands"] {
        assert_eq!(after[key], before[key]);
    }
    let values =
        |project: &Value| project["defs"]["layers"][1]["intGridValues"].as_array().cloned();
    assert!(values(&after).unwrap().starts_with(&values(&before).unwrap()));
    assert_eq!(after["levels"][0]["layerInstances"], before["levels"][1]["layerInstances"]);
    let [moved, resized, added] = [0, 1, 2].map(|index| &after["levels"][index]);
    assert_eq!((&moved["worldX"], &resized["iid"]), (&json!(300), &before["levels"][0]["iid"]));
    assert_eq!(
        (&resized["pxHei"], &resized["layerInstances"][0]["__cHei"]),
        (&json!(64), &json!(4))
    );
    assert_eq!((&added["uid"], &after["nextUid"]), (&json!(12), &json!(13)));
    assert_eq!(
        (&added["worldX"], &added["layerInstances"][0]["__identifier"]),
        (&json!(364), &json!("Things"))
    );
}

#[test]
fn a_level_is_removed_only_when_permitted_and_the_rest_stays() {
    let folder = Folder::worked_on();
    let mut pack = folder.read(PROJECT);
    pack["levels"].as_array_mut().unwrap().remove(0);
    let before = folder.project();
    assert!(folder.write_pack(&pack, "").unwrap_err().contains("Level_1_the_gate"));
    assert_eq!(folder.project(), before);
    folder.write_pack(&pack, "--overwrite").unwrap();
    let mut expected = before;
    expected["levels"].as_array_mut().unwrap().remove(0);
    assert_eq!(folder.read(PROJECT), pack);
    // The pack's unknown keys are stored as text, which `write_pack` has spaced differently.
    let after = folder.project();
    expected["defs"]["layers"][1]["doc"] = after["defs"]["layers"][1]["doc"].clone();
    assert_eq!(after, expected);
}

#[test]
fn a_level_that_was_made_in_ldtk_is_never_taken_for_a_new_one() {
    let folder = Folder::with_cases("cases/occupied");
    folder.put(PROJECT, folder.text("ours-with-added-level.ldtk"));
    let made = folder.project()["levels"][1].clone();
    let levels = [1, 2, 3].map(|value| json!({"dungeon": [[value]]}));
    folder.write_pack(&json!({"version": 2, "levels": levels}), "").unwrap();
    let levels = folder.project()["levels"].take();
    assert_eq!((levels.as_array().unwrap().len(), &levels[1]), (4, &made));
    folder.assert_valid();
}

#[test]
fn what_an_update_cannot_keep_is_named() {
    let refusal = |change: fn(&mut Value), cells: Value| {
        let folder = Folder::worked_on();
        let mut pack = folder.read(PROJECT);
        pack["levels"][1]["dungeon"] = cells;
        folder.change_project(change);
        let before = folder.snapshot().into_iter().find(|(path, _)| path.ends_with(PROJECT));
        let refusal = folder.write_pack(&pack, "").unwrap_err();
        assert!(folder.snapshot().contains(&before.unwrap()));
        folder.write_pack(&pack, "--overwrite").unwrap();
        assert_eq!(folder.read(PROJECT), pack);
        refusal
    };
    let square = json!([[1, 1], [1, 1]]);
    assert!(refusal(|_| {}, json!([[1]])).contains("its layer Things"));
    let paint = |it: &mut Value| it["levels"][1]["layerInstances"][1]["intGridCsv"][0] = json!(40);
    assert!(refusal(paint, square.clone()).contains("cells of lava"));
    let split = |it: &mut Value| it["levels"][1]["externalRelPath"] = json!("game/1.ldtkl");
    assert!(refusal(split, square.clone()).contains("separate files"));
    let hide = |it: &mut Value| it["levels"][1]["layerInstances"][1]["layerDefUid"] = json!(9);
    assert!(refusal(hide, square).contains("can't be made to hold"));
}

#[test]
fn a_value_that_the_user_gave_a_meaning_keeps_its_cells_and_its_meaning() {
    let folder = Folder::worked_on();
    folder.change_project(|it| it["levels"][1]["layerInstances"][1]["intGridCsv"][0] = json!(40));
    folder
        .run(&format!("replace {PROJECT} --tile lava=-9 --from -4 --to -9 -o {PROJECT}"))
        .unwrap();
    assert_eq!(
        folder.project()["levels"][1]["layerInstances"][1]["intGridCsv"],
        json!([40, 4, 40, 0])
    );
    let pack = folder.read(PROJECT);
    assert_eq!(pack["levels"][1]["dungeon"], json!([[-9, -3], [-9, 0]]));
    assert!(pack.get("dungeonlab_values").is_none());
}

#[test]
fn another_layer_gives_way_only_where_it_would_hide_a_change() {
    let folder = Folder::worked_on();
    folder.add_layer("Traps", "IntGrid", 7);
    folder.change_project(|project| {
        project["defs"]["layers"][0]["intGridValues"] =
            json!([{"value": 1, "identifier": "damage_50", "color": "#FF0000", "groupUid": 0}]);
        project["levels"][0]["layerInstances"][0]["intGridCsv"] = json!([1, 0, 0, 0, 0, 0]);
        project["levels"][1]["layerInstances"][0]["intGridCsv"] = json!([1, 0, 0, 0]);
    });
    assert!(folder.run(&format!("convert pack.json {PROJECT}")).unwrap_err().contains("damage_50"));
    folder.run(&format!("replace {PROJECT} --level 2 --from -50 --to 0 -o {PROJECT}")).unwrap();
    let traps = |level: usize| {
        folder.project()["levels"][level]["layerInstances"][0]["intGridCsv"][0].clone()
    };
    assert_eq!([traps(0), traps(1)], [1, 0]);
}

#[test]
fn levels_stay_in_their_worlds() {
    let folder = Folder::worked_on();
    folder.change_project(|project| {
        let levels = std::mem::replace(&mut project["levels"], json!([]));
        project["worlds"] = json!([{"levels": [levels[0]]}, {"levels": [levels[1]]}]);
    });
    let mut pack = folder.read(PROJECT);
    pack["levels"].as_array_mut().unwrap().insert(1, json!({"dungeon": [[5]]}));
    folder.write_pack(&pack, "").unwrap();
    assert_eq!(folder.read(PROJECT), pack);
    let levels =
        |world: usize| folder.project()["worlds"][world]["levels"].as_array().unwrap().len();
    assert_eq!([levels(0), levels(1)], [2, 1]);
}

#[test]
fn no_two_exports_share_an_iid() {
    let folder = Folder::with_cases("fixtures/v2");
    let mut iids = Vec::new();
    for name in ["a.ldtk", "b.ldtk"] {
        folder.run(&format!("convert pack.json {name}")).unwrap();
        let project = ldtk2::Ldtk::from_path(folder.0.path().join(name)).unwrap();
        iids.extend([project.iid, project.dummy_world_iid]);
        for level in project.levels {
            iids.extend([level.iid, level.layer_instances.unwrap().remove(0).iid]);
        }
    }
    assert!(iids.iter().all(|iid| iid.split('-').map(str::len).eq([8, 4, 4, 4, 12])), "{iids:?}");
    assert_eq!(iids.iter().collect::<HashSet<_>>().len(), 12);
}

/// A PNG of one pixel.
const PICTURE: &str = "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";

/// Two kinds of −3, two of 0 and a Bat, with a picture and two maximums.
fn pack_with_kinds() -> Value {
    json!({
        "format": "dungeonlab", "version": 3, "max_hp": 20,
        "kinds": [
            {"name": "Bat", "value": -2}, {"name": "Goblin", "value": -3, "icon": "goblin"},
            {"name": "Шипы", "value": -3, "picture": PICTURE},
            {"name": "Stone", "value": 0}, {"name": "Moss", "value": 0},
        ],
        "levels": [
            {"cell_kinds": [[null, "Шипы", null, "Moss", null]], "dungeon": [[-3, -3, -2, 0, 0]]},
            {"max_hp": 7, "cell_kinds": [["Шипы", null]], "dungeon": [[-3, null]]},
        ],
    })
}

impl Folder {
    fn with_kinds() -> Self {
        let folder = Self::with_cases("fixtures/v2");
        folder.write_pack(&pack_with_kinds(), "").unwrap();
        folder
    }

    /// The IntGrid numbers of the first level's lowest layer.
    fn numbers(&self) -> Vec<Value> {
        let layers = self.project()["levels"][0]["layerInstances"].take();
        layers.as_array().unwrap().last().unwrap()["intGridCsv"].as_array().unwrap().clone()
    }

    /// Writes a pack that has to come back whole, and returns which cells got another number.
    fn repainted_by(&self, pack: &Value) -> Vec<usize> {
        let before = self.numbers();
        self.write_pack(pack, "").unwrap();
        assert_eq!(self.read(PROJECT), self.read("new.json"));
        self.assert_valid();
        let after = self.numbers();
        (0..before.len()).filter(|&index| before[index] != after[index]).collect()
    }
}

#[test]
fn kinds_pictures_and_maximums_go_to_ldtk_and_come_back() {
    let folder = Folder::with_kinds();
    assert_eq!(folder.read(PROJECT), pack_with_kinds());
    let project = ldtk2::Ldtk::from_path(folder.0.path().join(PROJECT)).unwrap();
    let values = &project.defs.layers[0].int_grid_values;
    let names: Vec<_> = values.iter().map(|it| it.identifier.as_deref().unwrap()).collect();
    assert_eq!(names, ["wall", "damage_3_goblin", "damage_3_kind", "damage_2", "healing_0_moss"]);

    let before = folder.text(PROJECT);
    folder.run(&format!("convert {PROJECT} {PROJECT}")).unwrap();
    assert_eq!(folder.text(PROJECT), before);
}

#[test]
fn a_kind_with_a_new_value_changes_only_its_own_cells() {
    let folder = Folder::with_kinds();
    let mut pack = pack_with_kinds();
    pack["levels"][0]["cell_kinds"] = json!([["Goblin", "Шипы", "Bat", "Moss", "Stone"]]);
    // The Goblin leaves −3 and comes back, then the Bat passes through it, and then through −4.
    for (kind, column, value) in [(1, 0, -4), (1, 0, -3), (0, 2, -3), (1, 0, -4), (0, 2, -4)] {
        pack["kinds"][kind]["value"] = json!(value);
        pack["levels"][0]["dungeon"][0][column] = json!(value);
        assert_eq!(folder.repainted_by(&pack), [column], "{pack}");
    }
}

#[test]
fn cells_change_their_kind_without_changing_their_value() {
    let folder = Folder::with_kinds();
    let mut pack = pack_with_kinds();
    pack["levels"][0]["cell_kinds"] = json!([["Шипы", "Шипы", null, null, "Moss"]]);
    assert_eq!(folder.repainted_by(&pack), [0, 3, 4]);

    pack["max_hp"] = json!(30);
    pack["levels"][1] =
        json!({"max_hp": 9, "cell_kinds": [[null], ["Шипы"]], "dungeon": [[-3], [-3]]});
    push(&mut pack["levels"], json!({"cell_kinds": [["Moss", "Шипы"]], "dungeon": [[0, -3]]}));
    assert_eq!(folder.repainted_by(&pack), [0; 0]);
}

#[test]
fn a_released_project_takes_a_second_kind_of_one_value() {
    let folder = Folder::worked_on();
    let mut pack = folder.read(PROJECT);
    let taken = pack["levels"][0]["dungeon"][0][1].clone();
    pack["version"] = json!(3);
    pack["kinds"] = json!([{"name": "Newt", "value": taken}, {"name": "Toad", "value": taken}]);
    pack["levels"][0]["cell_kinds"] = json!([[null, "Toad", null], [null, null, null]]);
    folder.write_pack(&pack, "").unwrap();
    assert_eq!(folder.read(PROJECT)["levels"], folder.read("new.json")["levels"]);
}

#[test]
fn two_values_that_are_given_one_number_are_two_kinds_and_keep_their_cells() {
    let folder = Folder::worked_on();
    folder.change_project(|project| {
        let acid = json!({"value": 41, "identifier": "acid", "color": "#88FF00", "groupUid": 0});
        push(&mut project["defs"]["layers"][1]["intGridValues"], acid);
        project["levels"][1]["layerInstances"][1]["intGridCsv"] = json!([41, 40, 0, 41]);
    });
    let levels = folder.project()["levels"].take();
    folder.run(&format!("convert {PROJECT} --tile lava=-9 --tile acid=-9 {PROJECT}")).unwrap();
    assert_eq!(folder.project()["levels"], levels);
    let level = &folder.read(PROJECT)["levels"][1];
    assert_eq!(level["dungeon"], json!([[-9, -9], [0, -9]]));
    assert_eq!(level["cell_kinds"], json!([["acid", null], [null, "acid"]]));
}

#[test]
fn a_shifted_layer_gives_way_where_it_is_drawn() {
    let folder = Folder::worked_on();
    folder.add_layer("Traps", "IntGrid", 7);
    folder.change_project(|project| {
        project["defs"]["layers"][0]["intGridValues"] =
            json!([{"value": 1, "identifier": "damage_50", "color": "#FF0000", "groupUid": 0}]);
        let traps = &mut project["levels"][1]["layerInstances"][0];
        traps["intGridCsv"] = json!([1, 0, 0, 0]);
        traps["__pxTotalOffsetX"] = json!(16);
    });
    assert_eq!(folder.read(PROJECT)["levels"][1]["dungeon"][0][1], -50);
    folder.run(&format!("replace {PROJECT} --level 2 --from -50 --to 5 -o {PROJECT}")).unwrap();
    assert_eq!(folder.project()["levels"][1]["layerInstances"][0]["intGridCsv"][0], 0);
    assert_eq!(folder.read(PROJECT)["levels"][1]["dungeon"][0][1], 5);
}
