//! The steps in which a map is changed.

use std::collections::HashSet;
use std::path::PathBuf;

use super::carry::Carrier;
use super::cells::Painter;
use super::markup::Markup;
use super::sheets::OwnSheets;
use super::supply::TileSupply;
use super::wanted::Wanted;
use super::{NewTileset, Update, layers, tiles};
use crate::dungeon::{Cell, Details, Kind, Pos, TilesId};
use crate::format::legend::{MapChoices, Meaning, Part};
use crate::format::tiled::art::TileArt;
use crate::format::tiled::chunk::Place;
use crate::format::tiled::kinds::MapKinds;
use crate::format::tiled::map::Map;
use crate::format::tiled::stack::Stack;
use crate::format::tiled::tile_values::TileValues;
use crate::format::tiled::write::TileSheet;
use crate::format::tiled::{properties, readings};
use crate::format::{Error, Relation};

#[derive(Clone, Copy)]
enum Step {
    /// Gives the tiles their new values and classes. No tile is moved for a kind's new value.
    Tiles,
    /// Writes the map's properties. Its kinds depend on them, and on which tiles are in use.
    Details,
    Resize,
    /// Gives each cell that has been moved the tiles that it came with.
    Move,
    /// Gives each cell that is still wrong the tiles that it was read with, which may be right.
    Restore,
    /// Changes the top of each cell that is wrong even so.
    Paint,
}

const STEPS: [Step; 7] = {
    use Step::*;
    [Tiles, Details, Resize, Move, Restore, Paint, Details]
};

/// How far the steps have got.
pub(super) enum Outcome {
    /// One has given the map this text, and changed these other files.
    Changed(String, Vec<NewTileset>),
    /// All have been taken, and the map reads as it should.
    Done { sheets: Vec<TileSheet>, dependencies: Vec<PathBuf> },
}

/// An update that is under way.
pub(super) struct Steps<'a> {
    update: &'a Update<'a>,
    left: std::slice::Iter<'static, Step>,
    part: Part,
    /// The details that the map is to have.
    details: Details,
    /// What its tiles are to stand for.
    values: TileValues,
    sheets: OwnSheets<'a>,
    /// Where the dungeon begins. In an infinite map it would shift while the cells are changed.
    first: Option<Place>,
    is_resized: bool,
    /// Whether the map now reads as other cells than those from `first`, or as more or fewer.
    has_other_extent: bool,
}

impl<'a> Steps<'a> {
    pub fn new(update: &'a Update<'a>, map: &Map<'_>) -> Result<Self, Error> {
        let is_source = update.relation == Relation::Source;
        let mut values = map.values(update.choices);
        if !is_source {
            // The choices were made for another file, so they yield to this one's own values.
            let own = map.values(&MapChoices::default()).into_iter();
            values.extend(own.filter(|&(number, _)| map.has_valid_hp(number)));
        }
        let used = || map.layers.iter().flat_map(|layer| layer.uses.keys().copied());
        if used().next().is_some() && !map.layers.iter().any(|layer| layer.has_values(&values)) {
            return Err(Error::content("none of its tiles has a value"));
        }
        map.check_tilesets(&values)?;
        let kinds = MapKinds::of(map, &values)?;
        let given = &update.dungeon.details;
        let details = if is_source {
            given.clone()
        } else {
            given.filled_from(&readings::details(map, &kinds)?)
        };
        let followed = TileValues::of(map, &values, &kinds).by_name(&kinds.list, &details.kinds);
        Ok(Self {
            update,
            left: STEPS.iter(),
            part: update.choices.part.clone().unwrap_or_else(|| readings::main_part(map, &values)),
            details,
            values: match update.tiles {
                Some(memory) => memory.values.filled_from(&followed),
                None => followed,
            },
            sheets: OwnSheets::of(map, &kinds, update.pictures)?,
            first: None,
            is_resized: false,
            has_other_extent: false,
        })
    }

    /// Takes steps until one changes the map, whose text is `text`.
    pub fn go_on(&mut self, map: &Map<'_>, text: &str) -> Result<Outcome, Error> {
        let values = map.values(&MapChoices::default());
        let kinds = MapKinds::of(map, &values)?;
        let wanted = Wanted::new(self.update.dungeon, &kinds);
        let mut stack = Stack::of(map, self.part.clone(), &values, &kinds)?
            .ok_or_else(|| Error::content("it has no layer to write to"))?;
        let extent = (stack.first, stack.size);
        if let Some(first) = self.first {
            (stack.first, stack.size) = (first, wanted.grid.size());
        }
        self.has_other_extent = extent != (stack.first, wanted.grid.size());
        while let Some(step) = self.left.next() {
            self.update.progress.check()?;
            let mut markup = Markup::new(text, map.dialect);
            let mut tilesets = Vec::new();
            match step {
                Step::Tiles => tilesets = self.write_tiles(map, &mut markup)?,
                Step::Details => self.write_details(map, &kinds, &mut markup)?,
                Step::Resize => self.resize(map, &stack, &mut markup)?,
                Step::Move => self.move_cells(map, &stack, &mut markup)?,
                Step::Restore => self.restore(map, &stack, &wanted, &mut markup)?,
                Step::Paint => self.paint(map, &stack, &wanted, &mut markup)?,
            }
            if !markup.splices.is_empty() || !tilesets.is_empty() {
                return Ok(Outcome::Changed(markup.splices.finish(), tilesets));
            }
        }
        if self.has_other_extent
            || wanted.differences(&stack, self.update.progress)?.next().is_some()
        {
            return Err(Error::content("its layers can't be made to give these cells"));
        }
        let sheets = self.sheets.to_draw(map, &kinds)?;
        Ok(Outcome::Done { sheets, dependencies: map.dependencies() })
    }

    fn write_tiles(
        &self,
        map: &Map<'_>,
        markup: &mut Markup<'_>,
    ) -> Result<Vec<NewTileset>, Error> {
        // A class would bring a removed kind back, if cells have kept its value and no other name.
        let removed = self.values.iter().filter(|(_, tile)| tile.is_removed);
        let mut nameless: HashSet<Cell> = removed.filter_map(|(_, it)| it.meaning.cell()).collect();
        nameless.retain(|&cell| {
            Kind::of(&self.details.kinds, cell.into()).is_none()
                && self.update.dungeon.grid.rows().any(|row| row.contains(&cell))
        });
        let loses_class =
            |meaning: Meaning| meaning.cell().is_some_and(|it| nameless.contains(&it));
        tiles::rewrite(map, self.values.iter(), loses_class, markup)
    }

    /// Kinds that the tiles say all about are not written a second time.
    fn write_details(
        &self,
        map: &Map<'_>,
        kinds: &MapKinds<'_>,
        markup: &mut Markup<'_>,
    ) -> Result<(), Error> {
        let mut old = readings::details(map, kinds)?;
        let of_classes = old.kinds.split_off(properties::read(map.root)?.kinds.len());
        let is_wanted = |kind: &Kind| Kind::named(&self.details.kinds, &kind.name).is_some();
        old.kinds.extend(of_classes.into_iter().filter(is_wanted));
        let new = TileArt::new(map).removed_from(&self.details, kinds);
        let pairs = properties::of(&new)?.into_iter().zip(properties::of(&old)?);
        let changed: Vec<_> = pairs.filter(|(new, old)| new != old).map(|(new, _)| new).collect();
        Ok(properties::rewrite(map.root, map.dialect, &changed, &mut markup.splices)?)
    }

    /// A map of several layers can take a new size only if it is known where all that they hold goes.
    fn resize(
        &mut self,
        map: &Map<'_>,
        stack: &Stack<'_>,
        markup: &mut Markup<'_>,
    ) -> Result<(), Error> {
        let grid = &self.update.dungeon.grid;
        self.first = Some(stack.first);
        self.is_resized = stack.size != grid.size();
        if !self.is_resized {
            return Ok(());
        }
        let is_all_carried = || {
            layers::holds_only_cells(map, stack)
                && self.update.tiles.is_some_and(|it| it.is_all_in(grid))
        };
        if map.is_infinite || map.layers.len() > 1 && !is_all_carried() {
            let sizes = format!("it is {}, and the dungeon is {}", stack.size, grid.size());
            return Err(Error::content(sizes));
        }
        layers::resize(map, grid.size(), markup)
    }

    fn move_cells(
        &self,
        map: &Map<'_>,
        stack: &Stack<'_>,
        markup: &mut Markup<'_>,
    ) -> Result<(), Error> {
        let grid = &self.update.dungeon.grid;
        let (Some(memory), true) = (self.update.tiles, grid.has_tags()) else { return Ok(()) };
        let is_comparable = !self.is_resized && memory.grid.size() == grid.size();
        let mut carrier = Carrier::new(map, stack, &memory.table);
        if self.is_resized {
            carrier.take_up_all_objects();
        }
        for pos in grid.size().region().positions() {
            let id = grid.tiles(pos);
            if is_comparable && !memory.has_moved(pos, id) {
                continue;
            }
            let is_known = carrier.put(pos, id);
            if !is_known && self.is_resized {
                carrier.clear(pos);
            }
        }
        carrier.finish(markup)
    }

    fn restore(
        &self,
        map: &Map<'_>,
        stack: &Stack<'_>,
        wanted: &Wanted<'_>,
        markup: &mut Markup<'_>,
    ) -> Result<(), Error> {
        let Some(memory) = self.update.tiles else { return Ok(()) };
        let mut carrier = Carrier::new(map, stack, &memory.table);
        for pos in wanted.differences(stack, self.update.progress)? {
            let id = wanted.grid.tiles(pos);
            if memory.table.get(id).is_some() {
                carrier.put(pos, id);
            }
        }
        carrier.finish(markup)
    }

    fn paint(
        &mut self,
        map: &Map<'_>,
        stack: &Stack<'_>,
        wanted: &Wanted<'_>,
        markup: &mut Markup<'_>,
    ) -> Result<(), Error> {
        let supply = TileSupply::new(map, stack.values, wanted, &self.sheets);
        let mut painter = Painter::new(map, stack, wanted, supply);
        let mut wrong = wanted.differences(stack, self.update.progress)?.peekable();
        let corners = [Pos::START, stack.size.goal()];
        for pos in stack.size.region().positions() {
            let is_wall = wanted.grid[pos].is_wall();
            // An infinite map ends where its tiles do, and walls without any have come to its edge.
            let marks_edge = is_wall && self.has_other_extent && corners.contains(&pos);
            if wrong.next_if_eq(&pos).is_some() || marks_edge {
                painter.paint(pos, markup);
            } else if is_wall && self.is_resized && wanted.grid.tiles(pos) == TilesId::default() {
                painter.draw_wall(pos, markup);
            }
        }
        self.sheets.added = painter.finish(markup)?;
        Ok(())
    }
}
