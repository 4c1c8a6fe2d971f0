//! How a level is being looked at.

use super::{Document, Press, Spot};
use crate::dungeon::{Hp, Pos};
use crate::editor::Viewpoint;
use crate::render::View;

/// The view of a level, and the pointer over it. It outlasts a change of mode.
#[derive(Clone, Copy, Default)]
pub struct LevelDisplay {
    pub view: View,
    /// Where the canvas is looking. With none, the whole dungeon is fitted to the window.
    pub viewpoint: Option<Viewpoint>,
    /// The starting HP of the Survival and Margin views. With none, it is the minimum.
    pub survival_hp: Option<Hp>,
    /// Whether to show where a player who doesn't look far enough ahead turns wrong.
    pub shows_wrong_turn: bool,
    pub hover: Option<(Spot, Press)>,
}

impl LevelDisplay {
    /// The cell that the pointer is on.
    pub fn hovered(self, document: &Document) -> Option<Pos> {
        self.hover?.0.inside(document.grid().size())
    }

    /// The slider's HP, while there is a slider.
    pub fn chosen_hp(self) -> Option<Hp> {
        if self.view.has_starting_hp() { self.survival_hp } else { None }
    }

    /// The HP that Survival and Margin are drawn for. With no route, it is as much as can be.
    pub fn start_hp(self, document: &Document) -> Hp {
        let hp = self.chosen_hp().or(document.answer().hp()).unwrap_or(Hp::MAX);
        document.table().rules().start(hp)
    }
}
