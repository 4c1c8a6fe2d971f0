//! Dialogs that set the dungeon's size, change many cells at once, or go to one.

use super::{DialogModel, Field};
use crate::dungeon::{Anchor, Cell, Grid, Pos, Region, Size};
use crate::editor::effect::Effect;
use crate::editor::file::Source;
use crate::editor::level::{Block, Edit, Ink, Overhang};
use crate::editor::tabs::{NewTab, Tabs};
use crate::editor::{Host, LevelAction, OpenFile, Target};

/// The dialog that creates a blank dungeon.
pub struct NewDialog {
    pub size: Size,
}

impl DialogModel for NewDialog {
    fn set(&mut self, field: Field) {
        if let Field::Size(size) = field {
            self.size = size;
        }
    }

    fn accept(self, _: &Tabs, _: &Host) -> Effect {
        NewTab::opened(Source::Blank, Grid::filled(self.size, Cell::ZERO).into())
    }
}

/// The dialog that gives a level another size.
pub struct ResizeDialog {
    pub target: Target,
    pub size: Size,
    pub anchor: Anchor,
}

impl DialogModel for ResizeDialog {
    fn target(&self) -> Option<Target> {
        Some(self.target)
    }

    fn set(&mut self, field: Field) {
        if let Field::Size(size) = field {
            self.size = size;
        } else if let Field::Anchor(anchor) = field {
            self.anchor = anchor;
        }
    }

    fn accept(self, _: &Tabs, _: &Host) -> Effect {
        Effect::on(self.target, Edit::Resize(self.size, self.anchor))
    }
}

/// The arithmetic that an [`AdjustDialog`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjustment {
    Add,
    Percent,
}

/// The dialog that adds to the selected cells, or scales them.
pub struct AdjustDialog {
    target: Target,
    region: Region,
    pub how: Adjustment,
    pub amount: i32,
}

impl AdjustDialog {
    pub(in crate::editor) fn new(how: Adjustment, file: &OpenFile) -> Self {
        let region = file.level().document().selection_or_all();
        let amount = if how == Adjustment::Add { -1 } else { 150 };
        Self { target: file.target(), region, how, amount }
    }
}

impl DialogModel for AdjustDialog {
    fn target(&self) -> Option<Target> {
        Some(self.target)
    }

    fn set(&mut self, field: Field) {
        if let Field::Number(amount) = field {
            self.amount = amount;
        }
    }

    fn accept(self, _: &Tabs, _: &Host) -> Effect {
        let (label, ink) = match self.how {
            Adjustment::Add => ("Add", Ink::Add(self.amount)),
            Adjustment::Percent => ("Scale", Ink::Percent(self.amount)),
        };
        Effect::on(self.target, Edit::Paint(label, self.region, ink))
    }
}

/// The dialog that moves the cursor to a position.
pub struct GoToDialog {
    pub target: Target,
    pub pos: Pos,
}

impl DialogModel for GoToDialog {
    fn target(&self) -> Option<Target> {
        Some(self.target)
    }

    fn set(&mut self, field: Field) {
        if let Field::Pos(pos) = field {
            self.pos = pos;
        }
    }

    fn accept(self, _: &Tabs, _: &Host) -> Effect {
        Effect::on(self.target, LevelAction::GoTo(self.pos))
    }
}

/// The dialog that asks what to do with a block that reaches past the edge.
pub struct OverhangDialog {
    pub target: Target,
    pub block: Block,
}

impl DialogModel for OverhangDialog {
    fn target(&self) -> Option<Target> {
        Some(self.target)
    }

    fn can_accept(&self, _: &Tabs) -> bool {
        self.block.grown_size().is_ok()
    }

    fn accept(self, _: &Tabs, _: &Host) -> Effect {
        Effect::on(self.target, Edit::Float(Box::new(self.block), Overhang::GrowDungeon))
    }

    fn alternative(self, _: &Tabs) -> Effect {
        Effect::on(self.target, Edit::Float(Box::new(self.block), Overhang::CutOff))
    }
}
