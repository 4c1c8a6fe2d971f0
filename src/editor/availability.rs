//! Which commands can run, and which are switched on.

use super::{Command, Editor, Game, Lesson, Mode};
use crate::play::RunState;
use crate::render::Scale;

/// Where a command belongs.
enum Scope {
    Everywhere,
    /// It changes the dungeon, or could give its solution away.
    DesignAndInspect,
    Design,
    Inspect,
    Play,
}

impl Command {
    fn scope(self) -> Scope {
        use Command::*;
        match self {
            New | NewFromClipboard | Open | Example(_) | Gallery | Recover | Save | SaveAs
            | Quit | Undo | Mode(_) | Zoom(_) | Theme(_) | InterfaceScale(_) | SwitchFocus
            | Search | Shortcuts | About => Scope::Everywhere,
            Export(_) | ExportPuzzle | Redo | Copy | Paste | CopyDungeon(_) | CopyTable(_)
            | EditCell | ToggleWall | Clear | Resize | Tune | Generate | Insert(..) | Remove(_) => {
                Scope::DesignAndInspect
            }
            Cut | SelectAll | FillSelection | Adjust(_) | Flip(_) | Transpose | Crop | Tool(_)
            | UseTool | BrushSmaller | BrushLarger | Playtest | View(_) | ToggleRoute
            | ToggleLogScale => Scope::Design,
            Method(_) | FirstStep | StepBack | PlayPause | StepForward | LastStep | ToggleQuiz
            | CheckPasted | CheckFile | CloseCheck => Scope::Inspect,
            MoveBack | Restart | Hint | ShowFatalMove | GiveUp | NextPuzzle | EndPlaytest => {
                Scope::Play
            }
        }
    }
}

impl Editor {
    pub fn can_run(&self, command: Command) -> bool {
        match (&self.mode, command.scope()) {
            (Mode::Design, Scope::Everywhere | Scope::DesignAndInspect | Scope::Design) => {
                self.can_edit(command)
            }
            (
                Mode::Inspect(lesson),
                Scope::Everywhere | Scope::DesignAndInspect | Scope::Inspect,
            ) => self.can_inspect(command, lesson),
            (Mode::Play(game), Scope::Everywhere | Scope::Play) => self.can_play(command, game),
            _ => false,
        }
    }

    fn can_edit(&self, command: Command) -> bool {
        let history = self.document.history();
        match command {
            Command::Undo => history.undo_label().is_some() || self.is_in_gesture(),
            Command::Redo => history.redo_label().is_some(),
            Command::Crop => self.selection.is_some(),
            _ => true,
        }
    }

    fn can_inspect(&self, command: Command, lesson: &Lesson) -> bool {
        match command {
            Command::CloseCheck => lesson.report.is_some(),
            Command::EditCell => lesson.quiz.is_none(),
            _ => self.can_edit(command),
        }
    }

    fn can_play(&self, command: Command, game: &Game) -> bool {
        let (state, source) = (game.run.state(self.grid()), &self.files.source);
        let is_winnable = game.run.is_winnable(self.document.table());
        match command {
            Command::MoveBack | Command::Restart | Command::Undo => game.run.trail().len() > 1,
            Command::Hint | Command::GiveUp => is_winnable && state != RunState::Won,
            Command::ShowFatalMove => {
                is_winnable && matches!(state, RunState::Dead | RunState::Stuck)
            }
            Command::NextPuzzle => {
                source.built_in.is_some() && source.is_sealed && self.next_puzzle().is_some()
            }
            Command::EndPlaytest => !source.is_sealed,
            _ => true,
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
