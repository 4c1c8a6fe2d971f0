//! Which commands can run, and which are switched on.

use super::{Command, Editor, Mode};
use crate::play::Standing;
use crate::render::Scale;

impl Editor {
    /// Nothing that could give a solution away can run in Play.
    pub fn can_run(&self, command: Command) -> bool {
        use Command as C;
        let history = self.document.history();
        match (command, &self.mode) {
            (
                C::New | C::NewFromClipboard | C::Open | C::Example(_) | C::Gallery | C::Recover,
                _,
            )
            | (
                C::Save
                | C::SaveAs
                | C::Quit
                | C::Mode(_)
                | C::Zoom(_)
                | C::Theme(_)
                | C::InterfaceScale(_),
                _,
            )
            | (C::SwitchFocus | C::Search | C::Shortcuts | C::About, _) => true,

            (C::MoveBack | C::Restart | C::Undo, Mode::Play(game)) => game.run.trail().len() > 1,
            (C::Hint | C::GiveUp, Mode::Play(game)) => {
                game.run.is_winnable(self.document.table())
                    && game.run.standing(self.grid()) != Standing::Won
            }
            (C::ShowFatalMove, Mode::Play(game)) => {
                game.run.is_winnable(self.document.table())
                    && matches!(game.run.standing(self.grid()), Standing::Dead | Standing::Stuck)
            }
            (C::NextPuzzle, Mode::Play(_)) => {
                self.files.source.built_in.is_some()
                    && self.files.source.is_sealed
                    && self.next_puzzle().is_some()
            }
            (C::EndPlaytest, Mode::Play(_)) => !self.files.source.is_sealed,
            (_, Mode::Play(_))
            | (
                C::MoveBack
                | C::Restart
                | C::Hint
                | C::GiveUp
                | C::ShowFatalMove
                | C::NextPuzzle
                | C::EndPlaytest,
                _,
            ) => false,

            (C::Undo, _) => history.undo_label().is_some() || self.is_in_gesture(),
            (C::Redo, _) => history.redo_label().is_some(),
            (C::CloseCheck, Mode::Inspect(lesson)) => lesson.report.is_some(),
            (C::EditCell, _) => !self.is_quizzing(),
            (
                C::Export(_)
                | C::ExportPuzzle
                | C::Copy
                | C::Paste
                | C::CopyDungeon(_)
                | C::CopyTable(_),
                _,
            )
            | (
                C::ToggleWall
                | C::Clear
                | C::Resize
                | C::Tune
                | C::Generate
                | C::Insert(..)
                | C::Remove(_),
                _,
            ) => true,
            (
                C::Method(_)
                | C::FirstStep
                | C::StepBack
                | C::PlayPause
                | C::StepForward
                | C::LastStep,
                mode,
            )
            | (C::ToggleQuiz | C::CheckPasted | C::CheckFile | C::CloseCheck, mode) => {
                matches!(mode, Mode::Inspect(_))
            }
            (C::Crop, _) => self.selection.is_some(),
            (_, mode) => matches!(mode, Mode::Design),
        }
    }

    /// Whether a command that chooses or switches something is the present choice.
    pub fn is_on(&self, command: Command) -> bool {
        match (command, &self.mode) {
            (Command::Tool(tool), _) => tool == self.tools.tool,
            (Command::Mode(mode), _) => mode == self.mode_kind(),
            (Command::View(view), _) => view == self.settings.view,
            (Command::ToggleRoute, _) => self.settings.shows_route,
            (Command::ToggleLogScale, _) => self.settings.scale == Scale::Log,
            (Command::Theme(theme), _) => theme == self.settings.theme,
            (Command::InterfaceScale(percent), _) => percent == self.settings.interface_percent,
            (Command::Method(method), Mode::Inspect(lesson)) => method == lesson.stepper.method(),
            (Command::ToggleQuiz, _) => self.is_quizzing(),
            _ => false,
        }
    }
}
