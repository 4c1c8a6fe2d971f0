//! LDtk projects, as packs. A level's cells are its IntGrid layers, in which 0 is floor.

mod new_level;
mod project;
mod read;
mod stored;
pub(crate) mod update;
pub(crate) mod write;

pub(super) use read::{is_ldtk_file, read};

use crate::dungeon::Cell;

/// What our layer's documentation starts with. The pack's details follow.
const MARK: &str = "dungeonlab:";
const TITLE_FIELD: &str = "title";
const START_HP_FIELD: &str = "start_hp";
/// The field that holds a level's other details.
const EXTRAS_FIELD: &str = "dungeonlab";

/// The name of the IntGrid value for a cell. It has no minus sign, which LDtk would rewrite.
fn identifier(cell: Cell) -> String {
    match cell.value() {
        None => "wall".into(),
        Some(value @ ..0) => format!("damage_{}", -value),
        Some(value) => format!("healing_{value}"),
    }
}

/// The cell that a name stands for, in any case, since LDtk changes that to suit the project.
fn cell_named(identifier: &str) -> Option<Cell> {
    let name = identifier.to_ascii_lowercase();
    let value = match name.split_once('_') {
        Some(("damage", size)) => -i64::from(size.parse::<u32>().ok()?),
        Some(("healing", size)) => size.parse::<u32>().ok()?.into(),
        _ => return (name == "wall").then_some(Cell::WALL),
    };
    Cell::new(value).ok()
}
