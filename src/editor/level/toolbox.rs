//! The tool in hand, which is the same in every tab.

use crate::dungeon::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Eraser,
    Raise,
    Line,
    Rectangle,
    Fill,
    Select,
    Pick,
}

impl Tool {
    pub const ALL: [Self; 8] = [
        Self::Brush,
        Self::Eraser,
        Self::Raise,
        Self::Line,
        Self::Rectangle,
        Self::Fill,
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
            Self::Select => &["M"],
            Self::Pick => &["I"],
        }
    }

    /// Whether the way that the pointer takes matters, and not only where it is.
    pub fn is_freehand(self) -> bool {
        matches!(self, Self::Brush | Self::Eraser | Self::Raise)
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
                "Drag to select  ·  Drag the selection to move its cells  ·  Double-click to type"
            }
            Self::Pick => "Click a cell to take its value for the brush",
        }
    }
}

pub struct Toolbox {
    pub tool: Tool,
    pub brush: Cell,
    /// The side of the brush's square.
    pub size: usize,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self { tool: Tool::Brush, brush: Cell::clamped(-5), size: 1 }
    }
}

impl Toolbox {
    pub const LARGEST_SIZE: usize = 256;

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
