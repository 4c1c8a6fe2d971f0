//! The tool in hand, which is the same in every tab.

use super::effect::Effect;
use super::level::{Ink, Values};
use super::own_files::{self, UpToDateFiles};
use super::{Document, LevelAction};
use crate::dungeon::{Cell, Grid, Kind};
use crate::storage::stamps::Stamps;

const LONGEST_STAMP_SIDE: usize = 256;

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
    /// Chooses a value to paint with, which ends scatter.
    SetBrush(Cell),
    /// The same for a number as it was typed, which may be past the limit.
    SetBrushValue(i64),
    /// Has a brush of the first value, or with none any brush, take the second.
    FollowKind(Option<Cell>, Cell),
    SetSize(usize),
    SetScatter(Scatter),
    /// Makes the next stroke scatter anew.
    NextSeed,
    ChooseStamp(usize),
    AddStamp(Grid),
    ForgetStamp,
}

/// The tool in hand, its brush, and the user's stamps.
pub struct Toolbox {
    tool: Tool,
    brush: Cell,
    /// The side of the brush's square.
    size: usize,
    scatter: Scatter,
    seed: u64,
    stamps: Stamps,
    /// The index of the chosen stamp.
    stamp: usize,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self {
            tool: Tool::Brush,
            brush: Cell::clamped(-5),
            size: 1,
            scatter: Scatter { is_on: false, range: [-9, 5], uses_kinds: false, wall_percent: 10 },
            seed: 0,
            stamps: Stamps::default(),
            stamp: 0,
        }
    }
}

impl Toolbox {
    pub const LARGEST_SIZE: usize = 256;

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn brush(&self) -> Cell {
        self.brush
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

    pub fn stamps(&self) -> &[Grid] {
        &self.stamps.0
    }

    pub fn current_stamp(&self) -> Option<&Grid> {
        self.stamps().get(self.stamp)
    }

    /// What the brush, the line, the rectangle and the fill put down, in a file with these kinds.
    pub(super) fn ink(&self, seed: u64, kinds: &[Kind]) -> Ink {
        let Scatter { is_on, range: [low, high], uses_kinds, wall_percent } = self.scatter;
        if !is_on {
            return Ink::Set(self.brush);
        }
        let of_kinds: Vec<_> = kinds.iter().filter_map(|kind| kind.cell.value()).collect();
        let values = if uses_kinds && !of_kinds.is_empty() {
            Values::OneOf(of_kinds)
        } else {
            Values::Between(low, high)
        };
        Ink::Scatter { values, wall_percent, seed }
    }

    pub(super) fn act(&mut self, action: ToolAction) -> Effect {
        match action {
            ToolAction::Choose(tool) => self.tool = tool,
            ToolAction::SetBrush(cell) => {
                self.brush = cell;
                self.scatter.is_on = false;
            }
            ToolAction::SetBrushValue(value) => {
                let set = Effect::from(ToolAction::SetBrush(Cell::clamped(value)));
                let Err(cause) = Cell::new(value) else { return set };
                return set.and(Effect::warning(format_args!("{value} is {cause}")));
            }
            ToolAction::FollowKind(was, now) if was.is_none_or(|was| was == self.brush) => {
                self.brush = now
            }
            ToolAction::FollowKind(..) => {}
            ToolAction::SetSize(size) => self.size = size.clamp(1, Self::LARGEST_SIZE),
            ToolAction::SetScatter(scatter) => self.scatter = scatter,
            ToolAction::NextSeed => self.seed += 1,
            ToolAction::ChooseStamp(index) => {
                self.stamp = index;
                self.tool = Tool::Stamp;
            }
            ToolAction::AddStamp(new) => {
                let stored = own_files::change(&mut self.stamps, move |Stamps(stamps)| {
                    stamps.retain(|known| *known != new);
                    stamps.insert(0, new.clone());
                });
                return stored.and(ToolAction::ChooseStamp(0));
            }
            ToolAction::ForgetStamp => {
                let forgotten = self.current_stamp().cloned();
                self.stamp = 0;
                return own_files::change(&mut self.stamps, move |Stamps(stamps)| {
                    stamps.retain(|known| Some(known) != forgotten.as_ref());
                });
            }
        }
        Effect::None
    }

    /// Reads the stored stamps. The chosen one stays so, if it is among them.
    pub(super) fn reload(&mut self, files: &UpToDateFiles<'_>) {
        if let Some(stored) = files.load::<Stamps>() {
            self.stamp =
                stored.0.iter().position(|it| Some(it) == self.current_stamp()).unwrap_or(0);
            self.stamps = stored;
        }
    }
}

/// Makes the selected cells a stamp.
pub fn make_stamp(document: &Document) -> Effect {
    let place = document.place();
    let (region, most) = (place.region(), LONGEST_STAMP_SIDE);
    if region.rows().len().max(region.columns().len()) > most {
        return Effect::warning(format_args!("a stamp has at most {most} rows and columns"));
    }
    Effect::info(format!("Made a {} stamp", region.size()))
        .and(LevelAction::Deselect)
        .and(ToolAction::AddStamp(document.grid().cropped(region)))
}
