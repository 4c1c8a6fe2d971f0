//! Every change to a level's cells that may take too long for a frame.
//!
//! An [`Edit`] is worked out on a snapshot, as a job, and nothing has changed until its result is
//! put in place. So it can be cancelled at any time before that.

use super::edit_result::{EditEnding, EditResult};
use super::reshaping::Reshaping;
use super::snapshot::{NewCells, STAGES};
use super::stroke::Stroke;
use super::{Block, Context, Document, Ink, Place, Spot};
use crate::dungeon::{Anchor, Axis, Cell, Dungeon, Grid, Intent, Kind, Pos, Region, Size, Turn};
use crate::editor::dialogs::OverhangDialog;
use crate::editor::effect::Effect;
use crate::editor::file::FileUpdate;
use crate::editor::jobs::Job;
use crate::editor::{Replacement, Target};
use crate::progress::{Cancelled, Progress};

/// A change to the cells. Where it has a name, that is the name of its undo step.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Replaces the cells and the details. Its kinds are those that the file has to gain.
    SetDungeon(&'static str, Box<Dungeon>),
    /// Takes the cells that Fit has made, and the intent that they meet.
    Fit(Grid, Option<Intent>),
    Paint(&'static str, Region, Ink),
    /// Sets the selection to 0, or takes a floating block away and leaves what it covered.
    Clear(&'static str),
    ToggleWall,
    /// Makes a replacement in the selection or the level, in a file with these kinds.
    Replace(Replacement, Vec<Kind>),
    Resize(Size, Anchor),
    Crop,
    /// Adds or removes as many rows or columns as are selected.
    Lines(Axis, LineEdit),
    /// Flips or turns the selection, or with none the whole dungeon.
    Rearrange(Rearrangement),
    Float(Box<Block>, Overhang),
    /// Moves the floating block, after lifting the selection or a copy of it if none is floating.
    Move {
        to: Spot,
        is_copy: bool,
    },
    /// A step of a drag, which paints with the values of `base`. Unless it `adds` to the steps
    /// before it, it replaces them.
    Drag {
        base: Grid,
        strokes: Vec<Stroke>,
        adds: bool,
    },
}

/// What can be done to the rows, or to the columns, of the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineEdit {
    InsertBefore,
    InsertAfter,
    Delete,
}

/// A way to turn cells over or round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rearrangement {
    Flip(Axis),
    Rotate(Turn),
    Transpose,
}

/// What becomes of a block that reaches past the edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overhang {
    Ask,
    GrowDungeon,
    CutOff,
}

/// A level as it was when an edit began.
struct LevelSnapshot {
    grid: Grid,
    place: Place,
    floating: Option<Block>,
    target: Target,
}

impl LineEdit {
    pub const ALL: [Self; 3] = [Self::InsertBefore, Self::InsertAfter, Self::Delete];

    pub fn name(self, axis: Axis) -> &'static str {
        match (self, axis) {
            (Self::InsertBefore, Axis::Rows) => "Insert Row Above",
            (Self::InsertAfter, Axis::Rows) => "Insert Row Below",
            (Self::Delete, Axis::Rows) => "Delete Row",
            (Self::InsertBefore, Axis::Columns) => "Insert Column Left",
            (Self::InsertAfter, Axis::Columns) => "Insert Column Right",
            (Self::Delete, Axis::Columns) => "Delete Column",
        }
    }
}

impl Rearrangement {
    pub fn apply_to(self, cells: &Grid) -> Grid {
        match self {
            Self::Flip(axis) => cells.flipped(axis),
            Self::Rotate(turn) => cells.rotated(turn),
            Self::Transpose => cells.transposed(),
        }
    }
}

impl Edit {
    pub(super) fn label(&self) -> &'static str {
        match self {
            Self::SetDungeon(label, _) | Self::Paint(label, ..) | Self::Clear(label) => label,
            Self::Fit(..) => "Fit",
            Self::ToggleWall => "Wall",
            Self::Replace(..) => "Replace Value",
            Self::Resize(..) => "Resize",
            Self::Crop => "Crop",
            Self::Lines(_, LineEdit::Delete) => "Delete",
            Self::Lines(..) => "Insert",
            Self::Rearrange(Rearrangement::Flip(_)) => "Flip",
            Self::Rearrange(Rearrangement::Rotate(_)) => "Rotate",
            Self::Rearrange(Rearrangement::Transpose) => "Transpose",
            Self::Float(block, _) => block.label,
            Self::Move { is_copy: true, .. } => "Duplicate",
            Self::Move { .. } => "Move",
            Self::Drag { .. } => "Paint",
        }
    }

    /// About how many cells it visits. A row that is written to is copied whole.
    pub(super) fn cost(&self, document: &Document) -> usize {
        let size = document.grid().size();
        let rows_of = |region: Region| region.rows().len() * size.columns();
        let selection = document.selection_or_all();
        match self {
            Self::Fit(grid, _) => grid.size().cells(),
            Self::SetDungeon(_, dungeon) => dungeon.grid.size().cells(),
            Self::Paint(_, region, _) => rows_of(*region),
            Self::Replace(replacement, _) => rows_of(replacement.reach.region_of(document.grid())),
            Self::Clear(_) | Self::ToggleWall | Self::Move { .. } => {
                rows_of(document.place().region())
            }
            Self::Resize(size, _) => size.cells(),
            Self::Crop => selection.size().cells(),
            Self::Lines(..) => size.cells(),
            Self::Rearrange(_) => {
                let longest = selection.rows().len().max(selection.columns().len());
                longest.min(size.rows()) * size.columns()
            }
            Self::Float(block, _) if block.fits() => rows_of(block.region()),
            Self::Float(block, _) => block.grown_size().unwrap_or(size).cells(),
            Self::Drag { strokes, .. } => strokes.iter().map(Stroke::most_cells).sum(),
        }
    }

    /// Starts the job that works it out. `afterwards` follows once its result is in place.
    pub(super) fn start(
        self,
        cost: usize,
        document: &Document,
        floating: Option<&Block>,
        context: &Context,
        afterwards: Effect,
    ) -> Job<Effect> {
        let before = LevelSnapshot {
            grid: document.grid().clone(),
            place: document.place(),
            floating: floating.cloned(),
            target: context.target,
        };
        // While there is a snapshot of the table, a repair has to copy the rows that it changes.
        let snapshot = context.host.is_slow(cost).then(|| document.snapshot());
        let work = move |progress: &Progress| -> Result<Effect, Cancelled> {
            let mut edited = self.apply(before, progress)?.then(afterwards);
            if let (Some(snapshot), NewCells::Unsolved(grid)) = (snapshot, &edited.cells) {
                edited.cells = snapshot.solve_for_commit(grid.clone(), progress)?;
            }
            Ok(FileUpdate::Edit(Box::new(edited)).into())
        };
        Job::start(context.host, cost, |progress| work(progress).unwrap_or_default())
    }

    fn apply(self, before: LevelSnapshot, progress: &Progress) -> Result<EditResult, Cancelled> {
        let label = self.label();
        let commit = |grid| EditResult::new(grid, EditEnding::Commit(label));
        let reshape = |grid, how| EditResult::new(grid, EditEnding::Reshape(label, how));
        let LevelSnapshot { grid, place, floating, .. } = &before;
        let selected = place.region();
        let paint = |region: Region, ink: Ink| {
            let (mut painted, mut was_clamped) = (grid.clone(), false);
            for (done, row) in region.rows().enumerate() {
                progress.report(done, STAGES * region.rows().len())?;
                was_clamped |= ink.paint(grid, &mut painted, row, region.columns());
            }
            Ok(commit(painted).warn_if_clamped(was_clamped))
        };
        Ok(match self {
            Self::SetDungeon(_, new) => {
                EditResult::new(new.grid, EditEnding::Replace(label, new.details))
                    .at(Place::at(place.cursor))
            }
            Self::Fit(cells, intent) => EditResult::new(cells, EditEnding::Fit(intent)),
            Self::Paint(_, region, ink) => paint(region, ink)?,
            Self::Clear(_) => match floating {
                Some(block) => commit(block.base.clone()).at(Place::at(place.cursor)),
                None => paint(selected, Ink::Set(Cell::ZERO.into()))?,
            },
            Self::ToggleWall => {
                let is_walled = grid.cells_in(selected).all(Cell::is_wall);
                paint(selected, Ink::Set(if is_walled { Cell::ZERO } else { Cell::WALL }.into()))?
            }
            Self::Replace(replacement, kinds) => {
                let cells = replacement.change(&kinds, [grid]).cells;
                commit(
                    cells.applied(grid, replacement.reach.region_of(grid)).unwrap_or(grid.clone()),
                )
            }
            Self::Resize(size, anchor) => {
                let (kept, to) =
                    (anchor.overlap(grid.size(), size), anchor.overlap(size, grid.size()).first());
                reshape(grid.resized(size, anchor), Reshaping::Shift { kept, to })
            }
            Self::Crop => {
                reshape(grid.cropped(selected), Reshaping::Shift { kept: selected, to: Pos::START })
                    .at(Place::at(Pos::START))
            }
            Self::Lines(axis, edit) => before.edit_lines(label, axis, edit),
            Self::Rearrange(how) => before.rearrange(label, how),
            Self::Float(block, Overhang::Ask) => before.float(*block),
            Self::Float(block, Overhang::GrowDungeon) => before.float(block.on_grown_dungeon()),
            Self::Float(block, Overhang::CutOff) => before.float(block.cut_to_fit()),
            Self::Move { to, is_copy } => {
                let lift = if is_copy { Block::copied } else { Block::lifted };
                let block = floating.clone().unwrap_or_else(|| lift(label, grid, selected));
                before.float(block.moved_to(to))
            }
            Self::Drag { base, strokes, adds } => {
                let mut painted = if adds { grid.clone() } else { base.clone() };
                let mut was_clamped = false;
                for stroke in strokes {
                    was_clamped |= stroke.apply(&base, &mut painted);
                }
                EditResult::new(painted, EditEnding::Preview).warn_if_clamped(was_clamped)
            }
        })
    }
}

impl LevelSnapshot {
    fn unchanged(&self, effect: Effect) -> EditResult {
        EditResult::new(self.grid.clone(), EditEnding::Preview).then(effect)
    }

    /// Floats a block if it fits, and otherwise asks what to do.
    fn float(&self, block: Block) -> EditResult {
        if !block.fits() {
            return self.unchanged(Effect::ask(OverhangDialog { target: self.target, block }));
        }
        let place = Place::selecting(block.region());
        EditResult::new(block.on_base(), EditEnding::Float(block)).at(place)
    }

    fn edit_lines(&self, label: &'static str, axis: Axis, edit: LineEdit) -> EditResult {
        let lines = axis.of(self.place.region());
        let (removed, added, place) = match edit {
            LineEdit::InsertBefore => (lines.start..lines.start, lines.len(), self.place),
            LineEdit::InsertAfter => (lines.end..lines.end, lines.len(), self.place),
            LineEdit::Delete => (lines, 0, Place::at(self.place.cursor)),
        };
        match self.grid.spliced(axis, removed.clone(), added) {
            Ok(spliced) => {
                let reshaping = Reshaping::Splice { axis, removed, added };
                EditResult::new(spliced, EditEnding::Reshape(label, reshaping)).at(place)
            }
            Err(cause) => self.unchanged(Effect::warning(cause)),
        }
    }

    fn rearrange(&self, label: &'static str, how: Rearrangement) -> EditResult {
        let whole = self.grid.size().region();
        let region = self.place.selection.unwrap_or(whole);
        if self.floating.is_none() && region == whole {
            let turned = how.apply_to(&self.grid);
            let selection = self.place.selection.and(Some(turned.size().region()));
            let reshaping = Reshaping::Rearrange(how, self.grid.size());
            return EditResult::new(turned, EditEnding::Reshape(label, reshaping))
                .at(Place { selection, ..self.place });
        }
        let block =
            self.floating.clone().unwrap_or_else(|| Block::lifted(label, &self.grid, region));
        let first = block.at.into();
        let block = Block { cells: how.apply_to(&block.cells), ..block }.moved_to(first);
        // A block that covers nothing new has no need to float.
        if self.floating.is_none() && block.region() == region {
            return EditResult::new(block.on_base(), EditEnding::Commit(label))
                .at(Place::selecting(region));
        }
        self.float(block)
    }
}
