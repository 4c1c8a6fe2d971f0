//! The tool in hand, which is the same in every tab.

use super::effect::Effect;
use super::level::{Ink, Values};
use super::own_files::UpToDateFiles;
use super::{Shelf, ShelfAction};
use crate::dungeon::{Cell, Kind, Occupant};

/// The brush value at the start, in a file without kinds.
const FIRST_BRUSH: i64 = -5;

/// What the pointer does on the canvas in Design.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Eraser,
    Raise,
    Line,
    Rectangle,
    Fill,
    Stamp,
    Route,
    Select,
    Pick,
}

impl Tool {
    pub const ALL: [Self; 10] = [
        Self::Brush,
        Self::Eraser,
        Self::Raise,
        Self::Line,
        Self::Rectangle,
        Self::Fill,
        Self::Stamp,
        Self::Route,
        Self::Select,
        Self::Pick,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Brush => "Brush",
            Self::Eraser => "Eraser",
            Self::Raise => "Raise / lower",
            Self::Line => "Line",
            Self::Rectangle => "Rectangle",
            Self::Fill => "Fill",
            Self::Stamp => "Stamp",
            Self::Route => "Route",
            Self::Select => "Select",
            Self::Pick => "Pick",
        }
    }

    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Brush => &["B"],
            Self::Eraser => &["E"],
            Self::Raise => &["A"],
            Self::Line => &["L"],
            Self::Rectangle => &["R"],
            Self::Fill => &["F", "G"],
            Self::Stamp => &["S"],
            Self::Route => &["D"],
            Self::Select => &["M"],
            Self::Pick => &["I"],
        }
    }

    /// Whether it has no use for the brush value, so that choosing one takes up the brush instead.
    fn ignores_brush(self) -> bool {
        matches!(self, Self::Eraser | Self::Stamp | Self::Route)
    }

    /// Whether the way that the pointer takes matters, and not only where it is.
    pub fn is_freehand(self) -> bool {
        matches!(self, Self::Brush | Self::Eraser | Self::Raise | Self::Stamp | Self::Route)
    }
}

/// Random values in place of the brush value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scatter {
    pub is_on: bool,
    pub range: [i32; 2],
    /// Whether the file's kinds are drawn from, in place of the range.
    pub uses_kinds: bool,
    pub wall_percent: u8,
}

/// A change to the [`Toolbox`].
#[derive(Clone, Debug, PartialEq)]
pub enum ToolAction {
    Choose(Tool),
    /// Chooses a value to paint with, or a kind of the file on show. That ends scatter.
    SetBrush(Occupant),
    /// The same for a number as it was typed, which may be past the limit.
    SetBrushValue(i64),
    /// Says that the kind at `index` of the file on show is about to become `kind`. A new kind has
    /// no index, and is taken in hand.
    FollowKind {
        index: Option<usize>,
        kind: Kind,
    },
    SetSize(usize),
    SetScatter(Scatter),
    /// Makes the next stroke scatter anew.
    NextSeed,
    Shelf(ShelfAction),
}

/// The tool in hand, its brush, and the blocks of cells that are kept for later.
pub struct Toolbox {
    tool: Tool,
    /// The brush value, for a file that lacks the kind in hand. There is none until one is chosen.
    brush: Option<Cell>,
    /// The kind in hand. It is looked up by its name, so that it follows a rebalance and its undo.
    brush_kind: Option<Kind>,
    /// The side of the brush's square.
    size: usize,
    scatter: Scatter,
    seed: u64,
    shelf: Shelf,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self {
            tool: Tool::Brush,
            brush: None,
            brush_kind: None,
            size: 1,
            scatter: Scatter { is_on: false, range: [-9, 5], uses_kinds: false, wall_percent: 10 },
            seed: 0,
            shelf: Shelf::default(),
        }
    }
}

impl Toolbox {
    pub const LARGEST_SIZE: usize = 256;

    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// What the brush puts down, in a file with these kinds.
    pub fn brush(&self, kinds: &[Kind]) -> Occupant {
        match self.brush_kind.as_ref().and_then(|kind| kind.namesake_in(kinds)) {
            Some(index) => Kind::occupant(kinds, index),
            None => self
                .brush
                .or(kinds.first().map(|kind| kind.cell))
                .unwrap_or(Cell::clamped(FIRST_BRUSH))
                .into(),
        }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// What a key changes the size by: one cell for a small brush, and an eighth for a large one.
    pub(super) fn size_step(&self) -> usize {
        (self.size / 8).max(1)
    }

    pub fn scatter(&self) -> Scatter {
        self.scatter
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed
    }

    pub fn shelf(&self) -> &Shelf {
        &self.shelf
    }

    /// What the brush, the line, the rectangle and the fill put down, in a file with these kinds.
    pub(super) fn ink(&self, seed: u64, kinds: &[Kind]) -> Ink {
        let Scatter { is_on, range: [low, high], uses_kinds, wall_percent } = self.scatter;
        if !is_on {
            return Ink::Set(self.brush(kinds));
        }
        let values = if uses_kinds && !kinds.is_empty() {
            Values::OneOf(Kind::occupants(kinds))
        } else {
            Values::Between(low, high)
        };
        Ink::Scatter { values, wall_percent, seed }
    }

    /// Carries out an action, while the file on show has these kinds.
    pub(super) fn act(&mut self, action: ToolAction, kinds: &[Kind]) -> Effect {
        match action {
            ToolAction::Choose(tool) => self.tool = tool,
            ToolAction::SetBrush(occupant) => {
                self.brush = Some(occupant.cell);
                self.brush_kind = Kind::of(kinds, occupant).cloned();
                self.scatter.is_on = false;
                self.prepare_to_paint();
            }
            ToolAction::SetBrushValue(value) => {
                let set = Effect::from(ToolAction::SetBrush(Cell::clamped(value).into()));
                let Err(cause) = Cell::new(value) else { return set };
                return set.and(Effect::warning(format_args!("{value} is {cause}")));
            }
            ToolAction::FollowKind { index, kind } => return self.follow(kinds, index, kind),
            ToolAction::SetSize(size) => self.size = size.clamp(1, Self::LARGEST_SIZE),
            ToolAction::SetScatter(scatter) => self.scatter = scatter,
            ToolAction::NextSeed => self.seed += 1,
            ToolAction::Shelf(action) => return self.shelf.act(action),
        }
        Effect::None
    }

    fn follow(&mut self, kinds: &[Kind], index: Option<usize>, new: Kind) -> Effect {
        let mut effect = Effect::None;
        if let Some(old) = index.and_then(|index| kinds.get(index))
            && old.name != new.name
        {
            effect = self.shelf.rename(old, &new.name);
        }
        if index.is_none() || index == Kind::index_of(kinds, self.brush(kinds)) {
            self.brush = Some(new.cell);
            self.brush_kind = Some(new);
        }
        if index.is_none() {
            self.prepare_to_paint();
        }
        effect
    }

    fn prepare_to_paint(&mut self) {
        if self.tool.ignores_brush() {
            self.tool = Tool::Brush;
        }
    }

    pub(super) fn reload(&mut self, files: &UpToDateFiles<'_>) {
        self.shelf.reload(files);
    }
}
