//! Finding an IntGrid value for what each cell holds, and adding those that our layer lacks.

use std::collections::HashMap;

use super::node::Node;
use super::present::Present;
use crate::dungeon::{Cell, Grid, Kind, Occupant};
use crate::format::Error;
use crate::format::ldtk::names::Namer;
use crate::format::ldtk::write::NewValue;
use crate::format::splices::Splices;

/// The value of our layer that stands for each occupant. None is ever removed or renumbered.
pub(super) struct ValueSupply<'a> {
    kinds: &'a [Kind],
    numbers: HashMap<Occupant, u32>,
    highest: u32,
    namer: Namer,
    added: Vec<NewValue>,
}

impl<'a> ValueSupply<'a> {
    pub fn new(present: &'a Present<'_>) -> Self {
        let layer = present.our_layer();
        let ours = (layer.uid, 0)..=(layer.uid, u32::MAX);
        let (used, spare): (Vec<_>, Vec<_>) = present
            .occupants
            .range(ours.clone())
            .partition(|(id, _)| present.values.contains_key(id));
        let mut numbers = HashMap::from([(Cell::ZERO.into(), 0)]);
        for (&(_, number), &occupant) in used.into_iter().chain(spare) {
            numbers.entry(occupant).or_insert(number);
        }
        let defined = layer.numbered_values().map(|(number, _)| number);
        let highest =
            defined.chain(present.values.range(ours).map(|(&(_, number), _)| number)).max();
        let names = layer.int_grid_values.iter().filter_map(|value| value.identifier.as_deref());
        Self {
            kinds: &present.note.details.kinds,
            numbers,
            highest: highest.unwrap_or(0),
            namer: Namer::beside(names),
            added: Vec::new(),
        }
    }

    pub fn number_for(&mut self, occupant: Occupant) -> u32 {
        *self.numbers.entry(occupant).or_insert_with(|| {
            self.highest = self.highest.saturating_add(1);
            let name = self.namer.name(occupant, self.kinds);
            self.added.push(NewValue { number: self.highest, name, occupant });
            self.highest
        })
    }

    pub fn add_all(&mut self, grid: &Grid) {
        for pos in grid.size().region().positions() {
            self.number_for(grid.occupant(pos));
        }
    }

    /// The number for an occupant that has one already.
    pub fn known(&self, occupant: Occupant) -> u32 {
        self.numbers.get(&occupant).copied().unwrap_or(0)
    }

    /// Writes the added values into our layer's `definition`, and returns them.
    pub fn finish(
        self,
        definition: &Node<'_>,
        splices: &mut Splices<'_>,
    ) -> Result<Vec<NewValue>, Error> {
        if self.added.is_empty() {
            return Ok(self.added);
        }
        let added = self.added.iter().map(NewValue::definition);
        match definition.items("intGridValues")?.last() {
            Some(last) => splices.insert_after(last, added.map(|it| format!(",{it}")).collect()),
            None => {
                let list: serde_json::Value = added.collect();
                splices.replace(definition.text("intGridValues")?, list.to_string());
            }
        }
        Ok(self.added)
    }
}
