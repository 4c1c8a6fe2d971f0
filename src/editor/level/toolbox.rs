//! The tool in hand, which is the same in every tab.

use super::ink::{Ink, Values};
use crate::dungeon::{Cell, Grid};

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

    pub fn hint(self) -> &'static str {
        match self {
            Self::Brush => {
                "Drag to paint  ·  Shift+click draws a line  ·  Right-click picks a value  ·  Type \
                 a number to set the cell"
            }
            Self::Eraser => "Drag to clear cells to 0  ·  Space+drag pans",
            Self::Raise => "Drag to add the brush value, once a cell  ·  Walls stay as they are",
            Self::Line => "Drag from one end to the other  ·  Or Enter, arrows, Enter",
            Self::Rectangle => "Drag from corner to corner  ·  Or Enter, arrows, Enter",
            Self::Fill => "Click to fill the touching cells that have the same value",
            Self::Select => {
                "Drag to select  ·  Drag the selection to move it, or with Ctrl to copy it  ·  Double-click to type"
            }
            Self::Stamp => {
                "Click or drag to paint with the stamp  ·  Select cells and press Ctrl+B to make one"
            }
            Self::Route => {
                "Drag the way that the player should take, from K to P  ·  With a selection, only that changes"
            }
            Self::Pick => "Click a cell to take its value for the brush",
        }
    }
}

/// Random values in place of the brush value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scatter {
    pub is_on: bool,
    pub range: [i32; 2],
    /// In place of the range, where the file has kinds.
    pub uses_kinds: bool,
    pub wall_percent: u8,
}

pub struct Toolbox {
    pub tool: Tool,
    pub brush: Cell,
    /// The side of the brush's square.
    pub size: usize,
    pub scatter: Scatter,
    /// The newest comes first.
    pub stamps: Vec<Grid>,
    pub stamp: usize,
    /// Those of the file on show.
    pub(in crate::editor) kind_values: Vec<i32>,
    /// Each stroke scatters anew.
    pub(super) seed: u64,
}

impl Default for Toolbox {
    fn default() -> Self {
        let scatter = Scatter { is_on: false, range: [-9, 5], uses_kinds: false, wall_percent: 10 };
        Self {
            tool: Tool::Brush,
            brush: Cell::clamped(-5),
            size: 1,
            scatter,
            stamps: Vec::new(),
            stamp: 0,
            kind_values: Vec::new(),
            seed: 0,
        }
    }
}

impl Toolbox {
    pub const LARGEST_SIZE: usize = 256;

    /// The next has another scatter.
    pub(in crate::editor) fn fresh_ink(&mut self) -> Ink {
        self.seed += 1;
        self.ink(self.seed - 1)
    }

    /// What the brush, the line, the rectangle and the fill put down.
    pub(super) fn ink(&self, seed: u64) -> Ink {
        let Scatter { is_on, range: [low, high], uses_kinds, wall_percent } = self.scatter;
        if !is_on {
            return Ink::Set(self.brush);
        }
        let values = match uses_kinds && !self.kind_values.is_empty() {
            true => Values::OneOf(self.kind_values.clone()),
            false => Values::Between(low, high),
        };
        Ink::Scatter { values, wall_percent, seed }
    }

    /// Choosing a value means painting with it.
    pub(in crate::editor) fn set_brush(&mut self, cell: Cell) {
        (self.brush, self.scatter.is_on) = (cell, false);
    }

    pub fn current_stamp(&self) -> Option<&Grid> {
        self.stamps.get(self.stamp)
    }

    pub(in crate::editor) fn set_size(&mut self, size: usize) {
        self.size = size.clamp(1, Self::LARGEST_SIZE);
    }

    pub(in crate::editor) fn shrink(&mut self) {
        self.set_size(self.size - self.size_step());
    }

    pub(in crate::editor) fn grow(&mut self) {
        self.set_size(self.size + self.size_step());
    }

    /// Small brushes change by one cell, and large ones by an eighth.
    fn size_step(&self) -> usize {
        (self.size / 8).max(1)
    }
}
