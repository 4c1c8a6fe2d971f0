//! The guided lesson.

use super::{DialogModel, Field};
use crate::editor::Host;
use crate::editor::effect::Effect;
use crate::editor::tabs::Tabs;
use crate::lesson::tour::{Tour, TourAction};

/// The guided lesson, which covers the window and leaves every tab as it is.
#[derive(Default)]
pub struct TourDialog {
    pub tour: Tour,
    /// Whether it has the full screen.
    pub is_presenting: bool,
}

impl DialogModel for TourDialog {
    fn set(&mut self, field: Field) {
        if let Field::Tour(action) = field {
            self.tour.act(action);
        } else if let Field::Presenting(is_on) = field {
            self.is_presenting = is_on;
        }
    }

    fn accept(mut self, _: &Tabs, _: &Host) -> Effect {
        if self.tour.is_at_end() {
            return Effect::None;
        }
        self.tour.act(TourAction::GoTo(self.tour.index() + 1));
        Effect::ask(self)
    }

    fn dismiss(self) -> Effect {
        if self.is_presenting {
            Effect::ask(Self { is_presenting: false, ..self })
        } else {
            Effect::None
        }
    }
}
