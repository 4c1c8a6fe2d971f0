//! Which of a level's IntGrid layers make its cells, and where each of them is drawn.

use std::collections::HashSet;

use super::kinds::Occupants;
use super::project::{Definitions, Layer, Level};
use super::values::UsedValues;
use crate::dungeon::{Cell, Grid, Occupant, Pos, Size};
use crate::format::Error;
use crate::format::legend::Meaning;
use crate::phrasing::{count, excerpt};

/// The layers of one level that share the dungeon's grid.
pub(super) struct Stack<'l> {
    pub size: Size,
    /// The layers, from the top down.
    pub layers: Vec<PlacedLayer<'l>>,
    /// The layers whose values need a meaning: these, and the finer ones that would hide them.
    pub relevant: Vec<&'l Layer>,
}

pub(super) struct PlacedLayer<'l> {
    pub layer: &'l Layer,
    /// By how many rows and columns its offset moves it.
    shift: [isize; 2],
}

impl PlacedLayer<'_> {
    /// The index of the number that is drawn on the cell at `pos`.
    pub fn index(&self, pos: Pos) -> Option<usize> {
        let row = pos.row.checked_add_signed(-self.shift[0])?;
        let column = pos.column.checked_add_signed(-self.shift[1])?;
        (row < self.layer.rows && column < self.layer.columns)
            .then(|| row * self.layer.columns + column)
    }

    fn occupant(&self, pos: Pos, occupants: &Occupants) -> Option<Occupant> {
        occupants.get(&(self.layer.definition, self.layer.numbers[self.index(pos)?])).copied()
    }
}

/// A level's visible IntGrid layers, or all of them if none is visible.
pub(super) fn shown_layers(level: &Level) -> Vec<&Layer> {
    let all = level.layer_instances.iter().flatten();
    let mut layers: Vec<_> = all.filter(|layer| layer.kind == "IntGrid").collect();
    if layers.iter().any(|layer| layer.visible != Some(false)) {
        layers.retain(|layer| layer.visible != Some(false));
    }
    layers
}

/// The stack of each level. `values` are those of all the layers that are shown.
pub(super) fn of_levels<'l>(
    definitions: &Definitions,
    levels: &'l [Level],
    values: &UsedValues,
) -> Result<Vec<Stack<'l>>, Error> {
    let ours = definitions.layers.iter().find(|it| it.ours().is_some()).map(|it| it.uid);
    let cells = values.iter().filter(|(_, entry)| matches!(entry.meaning, Some(Meaning::Cell(_))));
    let cells: HashSet<_> = cells.map(|(&id, _)| id).collect();
    let used_anywhere: HashSet<_> = cells.iter().map(|&(definition, _)| definition).collect();
    let has_cells = |layer: &Layer| {
        let mut runs = layer.numbers.chunk_by(PartialEq::eq);
        Some(layer.definition) == ours || runs.any(|it| cells.contains(&(layer.definition, it[0])))
    };
    let stack = |level: &'l Level| {
        let shown = shown_layers(level);
        let finest = |counts: &dyn Fn(&Layer) -> bool| {
            shown.iter().filter(|layer| counts(layer)).map(|layer| layer.coarseness()).min()
        };
        let with_cells = finest(&has_cells);
        // A level that is all floor has the grid that the others have.
        let grid = with_cells
            .or_else(|| finest(&|layer| used_anywhere.contains(&layer.definition)))
            .or_else(|| finest(&|_| true));
        let is_relevant = |layer: &&Layer| with_cells.is_none_or(|it| layer.coarseness() <= it);
        let relevant = shown.iter().copied().filter(is_relevant).collect();
        let layers: Vec<_> = shown.into_iter().filter(|it| Some(it.coarseness()) == grid).collect();
        Stack::new(&layers, relevant, ours)
    };
    let mut stacks = Vec::new();
    for (number, level) in (1..).zip(levels) {
        let name = excerpt(&level.identifier, 40);
        stacks.push(stack(level).map_err(|it| it.at(format_args!("level {number}, “{name}”")))?);
    }
    Ok(stacks)
}

fn checked_size(layer: &Layer) -> Result<Size, Error> {
    let size = Size::new(layer.rows, layer.columns)?;
    if layer.numbers.len() == size.cells() {
        return Ok(size);
    }
    Err(Error::content(format!(
        "the layer {} is {size}, but has {}; a project from before LDtk 0.8 has to be saved again",
        excerpt(&layer.name, 40),
        count(layer.numbers.len(), "value")
    )))
}

/// The nearest whole number of cells. What is shifted by exactly half a cell stays in its own.
fn whole_cells(pixels: i64, side: u32) -> isize {
    let side = i64::from(side.max(1));
    (pixels.signum() * ((pixels.abs() + (side - 1) / 2) / side)) as isize
}

impl<'l> Stack<'l> {
    /// The cells are those of our layer, or else of the one that is least out of place.
    fn new(
        layers: &[&'l Layer],
        relevant: Vec<&'l Layer>,
        ours: Option<i64>,
    ) -> Result<Self, Error> {
        let distance = |layer: &Layer| layer.offset().map(i64::abs).iter().sum::<i64>();
        let frame = layers.iter().min_by_key(|it| (Some(it.definition) != ours, distance(it)));
        let frame = frame.ok_or_else(|| Error::content("it has no IntGrid layer"))?;
        let mut placed = Vec::new();
        for &layer in layers {
            checked_size(layer)?;
            let pixels = [0, 1].map(|axis| layer.offset()[axis] - frame.offset()[axis]);
            placed.push(PlacedLayer { layer, shift: pixels.map(|it| whole_cells(it, layer.side)) });
        }
        Ok(Self { size: checked_size(frame)?, layers: placed, relevant })
    }

    /// The level's cells. One on which no layer has anything but decoration is `floor`.
    pub fn grid(&self, occupants: &Occupants, floor: Cell) -> Grid {
        let occupant = |pos: Pos| {
            let top = self.layers.iter().find_map(|layer| layer.occupant(pos, occupants));
            top.unwrap_or(floor.into())
        };
        let mut grid = Grid::from_fn(self.size, |pos| occupant(pos).cell);
        if occupants.values().any(|occupant| occupant.rank > 0) {
            grid.map_occupants(self.size.region(), |pos, _| occupant(pos));
        }
        grid
    }

    /// How many cells of its layers an offset moves out of the level.
    pub fn cells_outside(&self, occupants: &Occupants) -> usize {
        let outside = |placed: &PlacedLayer<'_>| {
            let Layer { definition, numbers, rows, columns, .. } = placed.layer;
            if placed.shift == [0, 0] && Size::clamped(*rows, *columns) == self.size {
                return 0;
            }
            let all = numbers.iter().filter(|&&it| occupants.contains_key(&(*definition, it)));
            let places = self.size.region().positions();
            all.count() - places.filter(|&pos| placed.occupant(pos, occupants).is_some()).count()
        };
        self.layers.iter().map(outside).sum()
    }
}
