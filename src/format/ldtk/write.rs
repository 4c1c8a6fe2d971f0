//! Writing a project with one IntGrid layer, as LDtk 1.5 does.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::Serialize;
use serde_json::{Value, json};

use super::project::{Level, Project, parse};
use super::{EXTRAS_FIELD, MARK, START_HP_FIELD, TITLE_FIELD, identifier};
use crate::dungeon::{Cell, Contents, Details, Dungeon, Pack};
use crate::format::json::details_text;
use crate::format::json::layout::{MapLayout, write_with};
use crate::format::json::lazy::Rows;
use crate::phrasing::{count, excerpt, slug};
use crate::progress::Progress;

const SIDE: usize = 16;
const LAYER_UID: usize = 1;
/// Each field's name, its type in both of LDtk's spellings, and its uid.
const FIELDS: [(&str, &str, &str, usize); 3] = [
    (TITLE_FIELD, "String", "F_String", 2),
    (START_HP_FIELD, "Int", "F_Int", 3),
    (EXTRAS_FIELD, "String", "F_String", 4),
];
const FIRST_LEVEL_UID: usize = 10;

/// What writing over the project in `text` would lose. `None` when it is just as we would write it.
pub(crate) fn losses(text: &str) -> Option<String> {
    let Some(project) = parse::<Project<'_>>(text)
        .ok()
        .filter(|it| it.defs.layers.iter().any(|it| it.ours().is_some()))
    else {
        return Some(
            "it is not a project that Dungeon Lab wrote, so all that is in it would be lost".into(),
        );
    };
    let defs = &project.defs;
    let layers = defs.layers.iter().filter(|layer| layer.ours().is_none());
    let fields = defs
        .level_fields
        .iter()
        .filter(|it| !FIELDS.iter().any(|own| it.identifier.eq_ignore_ascii_case(own.0)));
    let has_picture =
        |json: &&str| parse::<Level>(json).is_ok_and(|level| level.bg_rel_path.is_some());
    let counted = [
        (defs.entities.len(), "entity type"),
        (defs.tilesets.len(), "tileset"),
        (defs.enums.len(), "enum"),
        (project.worlds.len(), "world"),
        (
            project.levels(Pack::MAX_LEVELS).into_iter().filter(has_picture).count(),
            "background picture",
        ),
    ];
    let lost: Vec<String> = (layers
        .map(|layer| format!("the layer {}", excerpt(&layer.identifier, 40))))
    .chain(fields.map(|field| format!("the field {}", excerpt(&field.identifier, 40))))
    .chain(counted.into_iter().filter(|it| it.0 > 0).map(|(number, noun)| count(number, noun)))
    .collect();
    (!lost.is_empty()).then(|| {
        format!("it has been added to in LDtk. Replacing it would lose {}", lost.join(", "))
    })
}

/// LDtk escapes text in ways of its own, which this is safe from.
fn encoded(details: &Details) -> io::Result<String> {
    Ok(BASE64_STANDARD.encode(details_text(details)?))
}

/// The same from one export to the next.
fn iid(uid: usize, part: u8) -> String {
    format!("d0ce01ab-{part:04x}-4000-8000-{uid:012x}")
}

fn value_definition((number, &cell): (u32, &Cell)) -> Value {
    let shade = |value: i32| 200 - 12 * value.unsigned_abs().min(14);
    let color = match cell.value() {
        None => "#4B4F5E".into(),
        Some(value @ ..0) => format!("#E8{0:02X}{0:02X}", shade(value)),
        Some(value) => format!("#{0:02X}D8{0:02X}", shade(value)),
    };
    json!({"value": number, "identifier": identifier(cell), "color": color, "tile": null, "groupUid": 0})
}

fn definitions(details: &Details, cells: &[Cell]) -> io::Result<Value> {
    let field = |(name, shown, kind, uid): (&str, &str, &str, usize)| {
        json!({
            "identifier": name, "__type": shown, "type": kind, "uid": uid, "isArray": false,
            "canBeNull": true, "editorDisplayMode": "Hidden", "editorDisplayScale": 1,
            "editorDisplayPos": "Above", "editorLinkStyle": "StraightArrow", "editorAlwaysShow": false,
            "editorShowInWorld": true, "editorCutLongValues": true, "useForSmartColor": false,
            "exportToToc": false, "searchable": false, "symmetricalRef": false, "autoChainRef": true,
            "allowOutOfLevelRef": true, "allowedRefs": "OnlySame", "allowedRefTags": [],
        })
    };
    let layer = json!({
        "__type": "IntGrid", "type": "IntGrid", "identifier": "Dungeon", "uid": LAYER_UID,
        "doc": format!("{MARK}{}", encoded(details)?), "gridSize": SIDE, "guideGridWid": 0,
        "guideGridHei": 0, "displayOpacity": 1, "inactiveOpacity": 1, "hideInList": false,
        "hideFieldsWhenInactive": false, "canSelectWhenInactive": true, "renderInWorldView": true,
        "pxOffsetX": 0, "pxOffsetY": 0, "parallaxFactorX": 0, "parallaxFactorY": 0,
        "parallaxScaling": true, "requiredTags": [], "excludedTags": [], "uiFilterTags": [],
        "useAsyncRender": false, "intGridValuesGroups": [], "autoRuleGroups": [], "tilePivotX": 0,
        "tilePivotY": 0, "intGridValues": (1..).zip(cells).map(value_definition).collect::<Value>(),
    });
    Ok(json!({
        "layers": [layer], "entities": [], "tilesets": [], "enums": [], "externalEnums": [],
        "levelFields": FIELDS.map(field),
    }))
}

fn level_and_layer(index: usize, Dungeon { grid, details }: &Dungeon) -> io::Result<[Value; 2]> {
    let uid = FIRST_LEVEL_UID + index;
    let size = grid.size();
    let extras =
        Details { title: String::new(), start_hp: None, kinds: Vec::new(), ..details.clone() };
    let values = [
        json!(Some(&details.title).filter(|title| !title.is_empty())),
        json!(details.start_hp.map(|hp| hp.get())),
        json!(encoded(&extras)?),
    ];
    let field = |((name, shown, _, uid), value): ((&str, &str, &str, usize), Value)| {
        let edited =
            (!value.is_null()).then(|| json!({"id": format!("V_{shown}"), "params": [value]}));
        json!({"__identifier": name, "__type": shown, "__value": value, "__tile": null, "defUid": uid, "realEditorValues": Vec::from_iter(edited)})
    };
    let words = slug(&details.title).replace('-', "_").replace(|c: char| !c.is_ascii(), "");
    let level = json!({
        "identifier": format!("Level_{}_{words}", index + 1).trim_end_matches('_'), "iid": iid(uid, 1),
        "uid": uid, "worldX": -1, "worldY": -1, "worldDepth": 0, "pxWid": size.columns() * SIDE,
        "pxHei": size.rows() * SIDE, "__bgColor": "#2E313C", "useAutoIdentifier": false, "bgPivotX": 0.5,
        "bgPivotY": 0.5, "__smartColor": "#969BAB", "externalRelPath": null, "__neighbours": [],
        "fieldInstances": FIELDS.into_iter().zip(values).map(field).collect::<Value>(),
    });
    let layer = json!({
        "__identifier": "Dungeon", "__type": "IntGrid", "__cWid": size.columns(), "__cHei": size.rows(),
        "__gridSize": SIDE, "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0,
        "iid": iid(uid, 2), "levelId": uid, "layerDefUid": LAYER_UID, "pxOffsetX": 0, "pxOffsetY": 0,
        "visible": true, "optionalRules": [], "autoLayerTiles": [], "seed": 0, "gridTiles": [],
        "entityInstances": [],
    });
    Ok([level, layer])
}

#[derive(Serialize)]
struct ProjectObject<Level> {
    #[serde(flatten)]
    settings: Value,
    defs: Value,
    levels: Vec<Level>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LevelObject<Numbers> {
    #[serde(flatten)]
    settings: Value,
    layer_instances: [LayerObject<Numbers>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LayerObject<Numbers> {
    #[serde(flatten)]
    settings: Value,
    int_grid_csv: Numbers,
}

pub(crate) fn write(
    contents: &Contents,
    out: &mut dyn Write,
    progress: &Progress,
) -> io::Result<()> {
    let levels = contents.levels();
    let details = match contents {
        Contents::Pack(pack) => pack.details.clone(),
        Contents::Dungeon(dungeon) => {
            Details { kinds: dungeon.details.kinds.clone(), ..Details::default() }
        }
    };
    let used: BTreeSet<_> =
        levels.iter().flat_map(|it| it.grid.rows().flatten()).filter_map(|it| it.value()).collect();
    let valued =
        used.into_iter().filter(|&value| value != 0).map(|value| Cell::clamped(value.into()));
    let cells: Vec<Cell> = [Cell::WALL].into_iter().chain(valued).collect();
    let numbers: HashMap<Cell, i32> = cells.iter().copied().zip(1..).collect();
    let project = json!({
        "__header__": {"fileType": "LDtk Project JSON", "app": "LDtk", "appVersion": "1.5.3"},
        "iid": iid(0, 0), "dummyWorldIid": iid(1, 0), "jsonVersion": "1.5.3", "appBuildId": 473_703,
        "nextUid": FIRST_LEVEL_UID + levels.len(), "identifierStyle": "Free", "toc": [], "worlds": [],
        "worldLayout": "LinearHorizontal", "worldGridWidth": 256, "worldGridHeight": 256,
        "defaultLevelWidth": 192, "defaultLevelHeight": 128, "defaultPivotX": 0, "defaultPivotY": 0,
        "defaultGridSize": SIDE, "defaultEntityWidth": SIDE, "defaultEntityHeight": SIDE,
        "bgColor": "#121318", "defaultLevelBgColor": "#2E313C", "minifyJson": false,
        "externalLevels": false, "exportTiled": false, "simplifiedExport": false,
        "imageExportMode": "None", "exportLevelBg": true, "backupOnSave": false, "backupLimit": 10,
        "levelNamePattern": "Level_%idx1", "customCommands": [], "flags": [],
    });
    let number = |cell: &Cell| numbers.get(cell).copied().unwrap_or(0);
    let mut objects = Vec::new();
    for (index, dungeon) in levels.iter().enumerate() {
        let [level, layer] = level_and_layer(index, dungeon)?;
        let rows = move || dungeon.grid.rows().map(move |row| row.iter().map(number));
        let layer = LayerObject { settings: layer, int_grid_csv: Rows(rows, progress) };
        objects.push(LevelObject { settings: level, layer_instances: [layer] });
    }
    let defs = definitions(&details, &cells)?;
    let project = ProjectObject { settings: project, defs, levels: objects };
    let layout = MapLayout::new(&[(1, "defs"), (1, "levels"), (3, "layerInstances")], "levels");
    write_with(layout, &project, out)?;
    writeln!(out)
}
