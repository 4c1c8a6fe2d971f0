//! The levels that a project gains.

use std::collections::HashSet;

use super::node::Node;
use super::present::Present;
use super::values::ValueSupply;
use crate::dungeon::Dungeon;
use crate::format::Error;
use crate::format::json::layout::{MapLayout, text_with};
use crate::format::ldtk::new_level::{self, LayerShape, LevelShape, NewLevel};
use crate::format::splices::Splices;
use crate::progress::Progress;

/// The pixels between a new level and the others, where levels are placed by hand.
const GAP: i64 = 32;

/// Makes the levels that a project gains, each with a uid, a name and a place of its own.
pub(super) struct LevelAdder<'a> {
    shape: &'a LevelShape,
    our_layer: &'a LayerShape,
    first_uid: i64,
    next_uid: i64,
    /// The names in use, in lower case.
    identifiers: HashSet<String>,
    /// Where the next level goes, if the levels are placed by hand.
    next_x: Option<i64>,
}

impl<'a> LevelAdder<'a> {
    pub fn new(
        root: &Node<'_>,
        present: &Present<'_>,
        shape: &'a LevelShape,
    ) -> Result<Self, Error> {
        let mut next_x = None;
        for level in &present.file.nodes {
            let x = i64::from(level.value::<i32>("worldX")?);
            if x != -1 || level.value::<i32>("worldY")? != -1 {
                next_x = next_x.max(Some(x + i64::from(level.value::<i32>("pxWid")?) + GAP));
            }
        }
        let first_uid = root.value::<i32>("nextUid")?.into();
        Ok(Self {
            shape,
            our_layer: &shape.layers[present.file.our_index],
            first_uid,
            next_uid: first_uid,
            identifiers: present
                .file
                .levels
                .iter()
                .map(|it| it.identifier.to_lowercase())
                .collect(),
            next_x,
        })
    }

    pub fn text(
        &mut self,
        index: usize,
        dungeon: &Dungeon,
        supply: &mut ValueSupply<'_>,
        progress: &Progress,
    ) -> Result<String, Error> {
        let mut identifier = new_level::identifier(index, &dungeon.details.title);
        while !self.identifiers.insert(identifier.to_lowercase()) {
            identifier += "_new";
        }
        supply.add_all(&dungeon.grid);
        let level = NewLevel {
            dungeon,
            identifier,
            uid: self.next_uid,
            position: self.next_x.map_or([-1, -1], |x| [x, 0]),
            shape: self.shape,
            our_layer: self.our_layer,
            number: &|occupant| supply.known(occupant),
        };
        let width = dungeon.grid.size().columns() * self.our_layer.side();
        self.next_x = self.next_x.map(|x| x + width as i64 + GAP);
        self.next_uid += 1;
        Ok(text_with(MapLayout::new(&[(1, "layerInstances")], ""), &level.into_json(progress)?)?)
    }

    pub fn finish(self, root: &Node<'_>, splices: &mut Splices<'_>) -> Result<(), Error> {
        if self.next_uid != self.first_uid {
            splices.replace(root.text("nextUid")?, self.next_uid.to_string());
        }
        Ok(())
    }
}
