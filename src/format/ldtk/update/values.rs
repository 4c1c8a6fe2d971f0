//! Finding an IntGrid value for each cell, and adding those that our layer lacks.

use std::collections::HashMap;

use super::node::Node;
use super::present::Present;
use crate::dungeon::{Cell, Grid};
use crate::format::Error;
use crate::format::ldtk::cell_named;
use crate::format::ldtk::write::value_definition;
use crate::format::legend::Meaning;
use crate::format::splices::Splices;

/// The value of our layer that stands for each cell. None is ever removed or renumbered.
pub(super) struct ValueSupply {
    numbers: HashMap<Cell, u32>,
    highest: u32,
    added: Vec<(u32, Cell)>,
}

impl ValueSupply {
    pub fn new(present: &Present<'_>) -> Self {
        let layer = present.our_layer();
        let defined = layer
            .numbered_values()
            .map(|(number, value)| (number, value.identifier.as_deref().and_then(cell_named)));
        let used = present.values.range((layer.uid, 0)..=(layer.uid, u32::MAX));
        let used = used.map(|(_, entry)| (entry.number, entry.meaning.and_then(Meaning::cell)));
        let mut numbers = HashMap::from([(Cell::ZERO, 0)]);
        let mut highest = 0;
        for (number, cell) in used.chain(defined) {
            highest = highest.max(number);
            if let Some(cell) = cell {
                numbers.entry(cell).or_insert(number);
            }
        }
        Self { numbers, highest, added: Vec::new() }
    }

    pub fn number_for(&mut self, cell: Cell) -> u32 {
        *self.numbers.entry(cell).or_insert_with(|| {
            self.highest = self.highest.saturating_add(1);
            self.added.push((self.highest, cell));
            self.highest
        })
    }

    pub fn add_all(&mut self, grid: &Grid) {
        for &cell in grid.rows().flatten() {
            self.number_for(cell);
        }
    }

    /// The number for a cell that has one already.
    pub fn known(&self, cell: Cell) -> u32 {
        self.numbers.get(&cell).copied().unwrap_or(0)
    }

    /// Writes the added values into our layer's `definition`.
    pub fn finish(self, definition: &Node<'_>, splices: &mut Splices<'_>) -> Result<(), Error> {
        if self.added.is_empty() {
            return Ok(());
        }
        let added = self.added.iter().map(|(number, cell)| value_definition((*number, cell)));
        match definition.items("intGridValues")?.last() {
            Some(last) => splices.insert_after(last, added.map(|it| format!(",{it}")).collect()),
            None => {
                let list: serde_json::Value = added.collect();
                splices.replace(definition.text("intGridValues")?, list.to_string());
            }
        }
        Ok(())
    }
}
