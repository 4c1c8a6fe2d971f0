//! Writing a new project with one IntGrid layer, as LDtk 1.5 does.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::kinds::{self, CellValue};
use super::names::Namer;
use super::new_level::{self, LevelShape, NewLevel, new_iid};
use super::stored::LayerNote;
use super::{EXTRAS_FIELD, START_HP_FIELD, TITLE_FIELD};
use crate::dungeon::{Cell, Contents, Details, Dungeon, Kind, Occupant};
use crate::format::json::layout::{MapLayout, write_with};
use crate::progress::Progress;

const SIDE: usize = 16;
const LAYER_UID: i64 = 1;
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

/// An IntGrid value that our layer gains.
pub(super) struct NewValue {
    pub number: u32,
    pub name: String,
    pub occupant: Occupant,
}

impl NewValue {
    pub fn definition(&self) -> Value {
        let shade = |value: i32| 200 - 12 * value.unsigned_abs().min(14);
        // Kinds of one value differ in their blue, so that they can be told apart in LDtk.
        let blue = |value: i32| (shade(value) + 88 * u32::from(self.occupant.rank)) % 256;
        let color = match self.occupant.cell.value() {
            None => "#4B4F5E".into(),
            Some(value @ ..0) => format!("#E8{:02X}{:02X}", shade(value), blue(value)),
            Some(value) => format!("#{:02X}D8{:02X}", shade(value), blue(value)),
        };
        json!({
            "value": self.number, "identifier": self.name, "color": color,
            "tile": null, "groupUid": 0,
        })
    }

    /// This as a value of the layer with this uid, and what it stands for.
    pub fn in_layer(&self, uid: i64) -> (CellValue<'_>, Occupant) {
        let value =
            CellValue { id: (uid, self.number), name: &self.name, cell: self.occupant.cell };
        (value, self.occupant)
    }
}

/// A value for the wall, and then for all else that `levels` hold but plain floor, from the least.
fn values_for(levels: &[Dungeon], kinds: &[Kind]) -> Vec<NewValue> {
    let mut used = HashSet::from([Occupant::from(Cell::WALL)]);
    for Dungeon { grid, .. } in levels {
        used.extend(grid.size().region().positions().map(|pos| grid.occupant(pos)));
    }
    used.remove(&Cell::ZERO.into());
    let mut used = Vec::from_iter(used);
    used.sort_by_key(|occupant| (occupant.cell.value(), occupant.rank));
    let mut namer = Namer::default();
    let value =
        |(number, occupant)| NewValue { number, name: namer.name(occupant, kinds), occupant };
    (1..).zip(used).map(value).collect()
}

fn definitions(details: Details, values: &[NewValue]) -> io::Result<Value> {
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
    let mut note = LayerNote { details, ..LayerNote::default() };
    kinds::note_kinds(&mut note, values.iter().map(|value| value.in_layer(LAYER_UID)));
    let doc = note.text()?;
    let layer = json!({
        "__type": "IntGrid", "type": "IntGrid", "identifier": "Dungeon", "uid": LAYER_UID,
        "doc": doc, "gridSize": SIDE, "guideGridWid": 0,
        "guideGridHei": 0, "displayOpacity": 1, "inactiveOpacity": 1, "hideInList": false,
        "hideFieldsWhenInactive": false, "canSelectWhenInactive": true, "renderInWorldView": true,
        "pxOffsetX": 0, "pxOffsetY": 0, "parallaxFactorX": 0, "parallaxFactorY": 0,
        "parallaxScaling": true, "requiredTags": [], "excludedTags": [], "uiFilterTags": [],
        "useAsyncRender": false, "intGridValuesGroups": [], "autoRuleGroups": [], "tilePivotX": 0,
        "tilePivotY": 0, "intGridValues": values.iter().map(NewValue::definition).collect::<Value>(),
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
    let values = values_for(levels, &contents.details().kinds);
    let numbers: HashMap<_, _> =
        values.iter().map(|value| (value.occupant, value.number)).collect();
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
    let defs = definitions(shared_details(contents), &values)?;
    let shape = LevelShape::deserialize(&defs)?;
    let number = |occupant: Occupant| numbers.get(&occupant).copied().unwrap_or(0);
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
