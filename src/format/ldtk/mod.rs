//! LDtk projects, as packs. A level's cells are its IntGrid layers, in which 0 is floor.

mod kinds;
mod names;
mod new_level;
mod project;
mod read;
mod stack;
mod stored;
pub(crate) mod update;
mod values;
pub(crate) mod write;

pub(super) use read::{is_ldtk_file, read};

/// What our layer's documentation starts with. The pack's details follow.
const MARK: &str = "dungeonlab:";
const TITLE_FIELD: &str = "title";
const START_HP_FIELD: &str = "start_hp";
/// The field that holds a level's other details.
const EXTRAS_FIELD: &str = "dungeonlab";
