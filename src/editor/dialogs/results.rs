//! Saving one's own results, to send to a puzzle's designer.

use super::{DialogModel, Field};
use crate::editor::effect::Effect;
use crate::editor::picking::{TextFile, Write};
use crate::editor::tabs::Tabs;
use crate::editor::{Host, WindowRequest};
use crate::format::results::Results;

/// The dialog that says what the results hold, and takes a name for them.
pub struct ResultsDialog {
    pub results: Results,
}

impl DialogModel for ResultsDialog {
    fn set(&mut self, field: Field) {
        if let Field::Text(name) = field {
            self.results.player = name;
        }
    }

    fn accept(self, _: &Tabs, _: &Host) -> Effect {
        Write::Text(TextFile::Results(self.results)).pick_path()
    }

    fn alternative(self, _: &Tabs) -> Effect {
        Effect::Window(WindowRequest::Copy(self.results.text()))
            .and(Effect::info("Copied your results"))
    }
}
