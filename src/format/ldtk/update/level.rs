//! Changing the cells, the size and the fields of one level.

use std::collections::BTreeSet;

use super::node::Node;
use super::present::Present;
use super::values::ValueSupply;
use crate::dungeon::{Cell, Details, Dungeon, Grid, Pos, Region, Size};
use crate::format::Error;
use crate::format::json::layout::{MapLayout, text_with};
use crate::format::json::lazy::Rows;
use crate::format::ldtk::names;
use crate::format::ldtk::new_level::{editor_values, field_value};
use crate::format::ldtk::project::Layer;
use crate::format::splices::Splices;
use crate::phrasing::excerpt;
use crate::progress::Progress;

/// The names of the values that were added in LDtk and have been painted over.
type PaintedOver = BTreeSet<String>;

pub(super) struct LevelEdit<'a> {
    pub present: &'a Present<'a>,
    pub index: usize,
    pub progress: &'a Progress,
}

impl LevelEdit<'_> {
    /// Gives the text of the level once it holds `wanted`.
    pub fn apply(
        &self,
        wanted: &Dungeon,
        supply: &mut ValueSupply<'_>,
    ) -> Result<(String, PaintedOver), Error> {
        let old = &self.present.dungeons[self.index];
        let mut splices = Splices::new(self.present.file.texts[self.index]);
        let mut painted_over = PaintedOver::new();
        if old.details != wanted.details {
            self.set_fields(&wanted.details, &mut splices)?;
        }
        if old.grid.size() != wanted.grid.size() {
            self.resize(&wanted.grid, supply, &mut splices)?;
        } else if let Some(region) = wanted.grid.changed_region(&old.grid) {
            painted_over = self.set_cells(&wanted.grid, region, supply, &mut splices)?;
        }
        Ok((splices.finish(), painted_over))
    }

    fn node(&self) -> &Node<'_> {
        &self.present.file.nodes[self.index]
    }

    fn layers(&self) -> Result<Vec<(&Layer, Node<'_>)>, Error> {
        let layers = self.present.file.levels[self.index].layer_instances.iter().flatten();
        Ok(layers.zip(self.node().children("layerInstances")?).collect())
    }

    fn is_ours(&self, layer: &Layer) -> bool {
        layer.definition == self.present.our_layer().uid
    }

    /// The name of a value, unless it is one that we would have written to this layer.
    fn added_value(&self, layer: &Layer, number: u32) -> Option<String> {
        if number == 0 {
            return None;
        }
        let entry = self.present.values.get(&(layer.definition, number));
        let name = entry.map_or("", |entry| &entry.name);
        if self.is_ours(layer) && names::parse(name).is_some() {
            None
        } else if name.is_empty() {
            Some(format!("{} {number}", layer.name))
        } else {
            Some(name.into())
        }
    }

    fn set_fields(&self, details: &Details, splices: &mut Splices<'_>) -> Result<(), Error> {
        for field in self.node().children("fieldInstances")? {
            if let Some(value) = field_value(&field.value::<String>("__identifier")?, details)?
                && value != field.value::<serde_json::Value>("__value")?
            {
                splices.replace(field.text("__value")?, value.to_string());
                splices.replace(field.text("realEditorValues")?, editor_values(&value).to_string());
            }
        }
        Ok(())
    }

    /// Paints each cell that differs in our layer, and clears it in any other that would hide that.
    fn set_cells(
        &self,
        wanted: &Grid,
        region: Region,
        supply: &mut ValueSupply<'_>,
        splices: &mut Splices<'_>,
    ) -> Result<PaintedOver, Error> {
        let old = &self.present.dungeons[self.index].grid;
        let stack = &self.present.stacks[self.index].layers;
        let mut painted_over = PaintedOver::new();
        let mut is_above_ours = true;
        for (layer, node) in self.layers()? {
            let Some(placed) = stack.iter().find(|placed| std::ptr::eq(placed.layer, layer)) else {
                continue;
            };
            is_above_ours &= !self.is_ours(layer);
            let mut numbers = layer.numbers.clone();
            for pos in region.positions().filter(|&pos| wanted.occupant(pos) != old.occupant(pos)) {
                let Some(index) = placed.index(pos) else { continue };
                let number = &mut numbers[index];
                let painted = supply.number_for(wanted.occupant(pos));
                let is_cell = self.present.occupants.contains_key(&(layer.definition, *number));
                if self.is_ours(layer) || is_cell && (is_above_ours || painted == 0) {
                    painted_over.extend(self.added_value(layer, *number));
                    *number = if self.is_ours(layer) { painted } else { 0 };
                }
            }
            let list = node.text("intGridCsv")?;
            splices.replace(list, with_numbers(list, &layer.numbers, &numbers));
        }
        Ok(painted_over)
    }

    /// Gives the level a new size, if it holds nothing but our cells. There is no telling where
    /// anything else should go.
    fn resize(
        &self,
        wanted: &Grid,
        supply: &mut ValueSupply<'_>,
        splices: &mut Splices<'_>,
    ) -> Result<(), Error> {
        let layers = self.layers()?;
        let (_, ours) = (layers.iter().find(|(layer, _)| self.is_ours(layer)))
            .ok_or_else(|| Error::content("one of its levels lacks our layer"))?;
        let width = wanted.size().columns() * side_of(ours)?;
        let height = wanted.size().rows() * side_of(ours)?;
        splices.replace(self.node().text("pxWid")?, width.to_string());
        splices.replace(self.node().text("pxHei")?, height.to_string());
        supply.add_all(wanted);
        for (layer, node) in &layers {
            self.refuse_additions(layer, node, wanted.size())?;
            let columns = width.div_ceil(side_of(node)?);
            let rows = height.div_ceil(side_of(node)?);
            splices.replace(node.text("__cWid")?, columns.to_string());
            splices.replace(node.text("__cHei")?, rows.to_string());
            // LDtk draws these from its rules, and the old ones may lie outside the level.
            splices.replace(node.text("autoLayerTiles")?, "[]".into());
            if layer.kind == "IntGrid" {
                let empty = Grid::filled(Size::new(rows, columns)?, Cell::ZERO);
                let grid = if self.is_ours(layer) { wanted } else { &empty };
                let supply = &*supply;
                let number = move |row, column| supply.known(grid.occupant(Pos::new(row, column)));
                let row = |row| (0..grid.size().columns()).map(move |column| number(row, column));
                let numbers = || (0..grid.size().rows()).map(row);
                let list = text_with(MapLayout::new(&[], ""), &Rows(numbers, self.progress))?;
                splices.replace(node.text("intGridCsv")?, list);
            }
        }
        Ok(())
    }

    fn refuse_additions(&self, layer: &Layer, node: &Node<'_>, size: Size) -> Result<(), Error> {
        let mut runs = layer.numbers.chunk_by(PartialEq::eq);
        if runs.all(|run| self.added_value(layer, run[0]).is_none())
            && node.items("entityInstances")?.is_empty()
            && node.items("gridTiles")?.is_empty()
        {
            return Ok(());
        }
        Err(Error::content(format!(
            "{} can't become {size}, since its layer {} holds things that were added in LDtk",
            self.present.name_of(self.index),
            excerpt(&layer.name, 40)
        )))
    }
}

/// The side of a layer's cells, in pixels.
fn side_of(layer: &Node<'_>) -> Result<usize, Error> {
    Ok(layer.value::<std::num::NonZero<u16>>("__gridSize")?.get().into())
}

/// The text of a list of the `old` numbers, with the `new` in their place and its spacing kept.
fn with_numbers(list: &str, old: &[u32], new: &[u32]) -> String {
    let mut text = String::with_capacity(list.len());
    for (item, (old, new)) in list.split_inclusive(',').zip(old.iter().zip(new)) {
        if old == new {
            text += item;
        } else {
            text += &item.replacen(&old.to_string(), &new.to_string(), 1);
        }
    }
    text
}
