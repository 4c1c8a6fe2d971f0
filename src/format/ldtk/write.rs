//! Writing a new project with one IntGrid layer, as LDtk 1.5 does.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::new_level::{self, LevelShape, NewLevel, new_iid};
use super::stored::LayerNote;
use super::{EXTRAS_FIELD, START_HP_FIELD, TITLE_FIELD, identifier};
use crate::dungeon::{Cell, Contents, Details};
use crate::format::json::layout::{MapLayout, write_with};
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

/// The details that a project keeps for all its levels. A lone dungeon's others stay with it.
pub(super) fn shared_details(contents: &Contents) -> Details {
    match contents {
        Contents::Pack(pack) => pack.details.clone(),
        Contents::Dungeon(dungeon) => {
            Details { kinds: dungeon.details.kinds.clone(), ..Details::default() }
        }
    }
}

pub(super) fn value_definition((number, &cell): (u32, &Cell)) -> Value {
    let shade = |value: i32| 200 - 12 * value.unsigned_abs().min(14);
    let color = match cell.value() {
        None => "#4B4F5E".into(),
        Some(value @ ..0) => format!("#E8{0:02X}{0:02X}", shade(value)),
        Some(value) => format!("#{0:02X}D8{0:02X}", shade(value)),
    };
    json!({
        "value": number, "identifier": identifier(cell), "color": color,
        "tile": null, "groupUid": 0,
    })
}

fn definitions(details: Details, cells: &[Cell]) -> io::Result<Value> {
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
    let doc = LayerNote { details, ..LayerNote::default() }.text()?;
    let layer = json!({
        "__type": "IntGrid", "type": "IntGrid", "identifier": "Dungeon", "uid": LAYER_UID,
        "doc": doc, "gridSize": SIDE, "guideGridWid": 0,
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

#[derive(Serialize)]
struct ProjectObject<Level> {
    #[serde(flatten)]
    settings: Value,
    defs: Value,
    levels: Vec<Level>,
}

pub(crate) fn write(
    contents: &Contents,
    out: &mut dyn Write,
    progress: &Progress,
) -> io::Result<()> {
    let levels = contents.levels();
    let used: BTreeSet<_> =
        levels.iter().flat_map(|it| it.grid.rows().flatten()).filter_map(|it| it.value()).collect();
    let valued =
        used.into_iter().filter(|&value| value != 0).map(|value| Cell::clamped(value.into()));
    let cells: Vec<Cell> = [Cell::WALL].into_iter().chain(valued).collect();
    let numbers: HashMap<Cell, u32> = cells.iter().copied().zip(1..).collect();
    let project = json!({
        "__header__": {"fileType": "LDtk Project JSON", "app": "LDtk", "appVersion": "1.5.3"},
        "iid": new_iid(), "dummyWorldIid": new_iid(), "jsonVersion": "1.5.3", "appBuildId": 473_703,
        "nextUid": FIRST_LEVEL_UID + levels.len(), "identifierStyle": "Free", "toc": [], "worlds": [],
        "worldLayout": "LinearHorizontal", "worldGridWidth": 256, "worldGridHeight": 256,
        "defaultLevelWidth": 192, "defaultLevelHeight": 128, "defaultPivotX": 0, "defaultPivotY": 0,
        "defaultGridSize": SIDE, "defaultEntityWidth": SIDE, "defaultEntityHeight": SIDE,
        "bgColor": "#121318", "defaultLevelBgColor": "#2E313C", "minifyJson": false,
        "externalLevels": false, "exportTiled": false, "simplifiedExport": false,
        "imageExportMode": "None", "exportLevelBg": true, "backupOnSave": false, "backupLimit": 10,
        "levelNamePattern": "Level_%idx1", "customCommands": [], "flags": [],
    });
    let defs = definitions(shared_details(contents), &cells)?;
    let shape = LevelShape::deserialize(&defs)?;
    let number = |cell: Cell| numbers.get(&cell).copied().unwrap_or(0);
    let mut objects = Vec::new();
    for (index, dungeon) in levels.iter().enumerate() {
        let level = NewLevel {
            dungeon,
            identifier: new_level::identifier(index, &dungeon.details.title),
            uid: (FIRST_LEVEL_UID + index) as i64,
            position: [-1, -1],
            shape: &shape,
            our_layer: &shape.layers[0],
            number: &number,
        };
        objects.push(level.into_json(progress)?);
    }
    let project = ProjectObject { settings: project, defs, levels: objects };
    let layout = MapLayout::new(&[(1, "defs"), (1, "levels"), (3, "layerInstances")], "levels");
    write_with(layout, &project, out)?;
    writeln!(out)
}
