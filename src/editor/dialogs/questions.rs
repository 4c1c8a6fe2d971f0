//! Dialogs that are a sentence and some buttons.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::{Dialog, DialogModel};
use crate::dungeon::{Cell, Kind};
use crate::editor::closing::{CloseAction, CloseScope};
use crate::editor::effect::Effect;
use crate::editor::file::SaveRequest;
use crate::editor::picking::Write;
use crate::editor::tabs::Tabs;
use crate::editor::{
    FileChoice, Host, LessonAction, ModeKind, Opening, ResultsAction, Solution, Target, TestAction,
};
use crate::export;
use crate::format::results::Results;
use crate::judge::Source;
use crate::phrasing::{capitalised, count, excerpt, file_name, io_cause, listed};

const MOST_CLASHES_LISTED: usize = 8;
const ONLY_TRUSTED_CODE: &str = "Nothing is sandboxed, so run only code that you trust.";

/// A dialog without fields. Each button holds its answer, which names the file or level that it is
/// about.
pub struct Question {
    pub title: String,
    pub text: String,
    /// The main button and the second one, as far as it has them, each with its label.
    buttons: Vec<(String, Effect)>,
    on_dismiss: Effect,
}

impl Question {
    /// A message, which has no button but OK.
    pub(in crate::editor) fn message(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            text: text.into(),
            buttons: Vec::new(),
            on_dismiss: Effect::None,
        }
    }

    fn button(mut self, label: impl Into<String>, answer: impl Into<Effect>) -> Self {
        self.buttons.push((label.into(), answer.into()));
        self
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.buttons.iter().map(|(label, _)| label.as_str())
    }

    /// Asks it, and on Cancel goes back to the dialog that led to it.
    pub(super) fn or_back_to(self, dialog: Dialog) -> Effect {
        Effect::ask(Self { on_dismiss: Effect::ask(dialog), ..self })
    }

    pub(in crate::editor) fn problem(title: String, cause: impl Display) -> Self {
        Self::message(title, format!("{}.", capitalised(&cause.to_string())))
    }

    pub(in crate::editor) fn spoiler(mode: ModeKind, is_pack: bool, switch: Effect) -> Self {
        let mode = mode.name();
        let puzzles = if is_pack { "the puzzles that you haven't solved" } else { "this puzzle" };
        let text =
            format!("{mode} shows the required HP and the route, which gives away {puzzles}.");
        Self::message("See the solution?", text).button(format!("Open in {mode}"), switch)
    }

    pub(in crate::editor) fn pack_needed(player: &str, pack: &str) -> Self {
        let text = format!(
            "The results of {player} are for {pack}, which isn't open. They are kept, and will show when it is."
        );
        Self::message("Open their puzzle?", text).button("Open…", Effect::Pick(FileChoice::Open))
    }

    pub(in crate::editor) fn remove_results(all: Vec<Results>) -> Self {
        let whose = Results::whose(&all);
        let packs = listed(all.iter().map(Results::pack_name).collect::<BTreeSet<_>>());
        let text = format!(
            "The results of {whose} would be gone, for every level of {packs}. The files that they came in stay as they are."
        );
        Self::message("Remove these results?", text).button("Remove", ResultsAction::Remove(all))
    }

    pub(in crate::editor) fn pasted_dungeon(pasted: String, target: Target) -> Self {
        let text = "What you pasted looks like a dungeon, and not like a table for this one.";
        Self::message("Open it as a dungeon?", text)
            .button("Open", Opening::Text(pasted.clone()))
            .button("Check as a Table", Effect::on(target, LessonAction::CheckText(pasted)))
    }

    /// Offers to run what was pasted, or to open it if it `holds_dungeon` too.
    pub(in crate::editor) fn pasted_solution(source: Source, holds_dungeon: bool) -> Self {
        let text = format!(
            "What you pasted looks like {} of {}. {ONLY_TRUSTED_CODE}",
            count(source.text.lines().count(), "line"),
            source.language.name(),
        );
        let open = Opening::Text(source.text.clone());
        let question = Self::message("Run it as your solution?", text)
            .button("Run", TestAction::Start(Solution::Pasted(source)));
        if holds_dungeon { question.button("Open Its Dungeon", open) } else { question }
    }

    pub(in crate::editor) fn run_folder(folder: PathBuf, paths: Vec<PathBuf>) -> Self {
        let text = format!(
            "“{}” holds {}, counting its subfolders. {ONLY_TRUSTED_CODE}",
            excerpt(&file_name(&folder), 60),
            count(paths.len(), "solution"),
        );
        Self::message("Run them all?", text).button("Run", TestAction::Grade(folder, paths))
    }

    /// Asks before the cells of `kind` join those of another, or with none become walls.
    pub(super) fn merge(kind: &Kind, into: Option<&Kind>, replace: Effect) -> Self {
        let name = excerpt(&kind.name, 60);
        let (title, verb, fate) = match into {
            Some(into) => ("Merge two kinds?", "Merge", excerpt(&into.name, 60)),
            None => ("Remove the kind?", "Replace", "walls".into()),
        };
        let text = format!(
            "The cells of {name} would become {fate}, in every level, and {name} would be gone."
        );
        Self::message(title, text).button(verb, replace)
    }

    /// Asks before `kind` takes a value that so many cells have without a kind.
    pub(super) fn take_over(kind: &Kind, cells: usize, apply: Effect) -> Self {
        let (name, value) = (excerpt(&kind.name, 60), kind.cell.label());
        let cells = count(cells, if kind.cell == Cell::ZERO { "floor cell" } else { "cell" });
        let text = format!(
            "{name} would take over {cells} of {value} with no kind. From then on \
             they would change along with it."
        );
        Self::message("Take over other cells?", text).button("Take Them Over", apply)
    }

    /// Asks whether an imported dungeon is a new version of the level with its title.
    pub(in crate::editor) fn replace_level(
        index: usize,
        name: &str,
        replace: Effect,
        add: Effect,
    ) -> Self {
        let text =
            format!("Level {} is also called “{name}”. The import can take its place.", index + 1);
        Self::message("Replace the level?", text)
            .button("Replace It", replace)
            .button("Keep Both", add)
    }

    /// Asks which value stands for each kind that an import has too. `clashes` has ours first.
    pub(in crate::editor) fn which_value(
        clashes: &[[&Kind; 2]],
        ours: Effect,
        theirs: Effect,
    ) -> Self {
        let clash = |[own, other]: &[&Kind; 2]| {
            let (name, [here, there]) =
                (excerpt(&own.name, 40), [own, other].map(|it| it.cell.label()));
            format!("{name} is {here} here, and {there} in the import.\n")
        };
        let mut text: String = clashes.iter().take(MOST_CLASHES_LISTED).map(clash).collect();
        if let more @ 1.. = clashes.len().saturating_sub(MOST_CLASHES_LISTED) {
            text += &format!("So it is with {}.\n", count(more, "more kind"));
        }
        text += "\nThe value that you choose applies to every level, old and new.";
        let [keep, take] = match clashes {
            [[own, other]] => {
                [format!("Keep {}", own.cell.label()), format!("Use {}", other.cell.label())]
            }
            _ => ["Keep These".into(), "Use the Import's".into()],
        };
        Self::message("Which value stands?", text).button(keep, ours).button(take, theirs)
    }

    pub(in crate::editor) fn replace(path: &Path, write: Effect) -> Self {
        Self::message("Replace the file?", format!("{} already exists.", path.display()))
            .button("Replace", write)
    }

    pub(in crate::editor) fn newer(path: &Path, anyway: SaveRequest) -> Self {
        let elsewhere = Write::Save(anyway.file).pick_path();
        let path = path.display();
        let text = format!(
            "Another program has changed {path} since it was opened. Saving will overwrite those changes."
        );
        Self::message("The file on disk is newer", text)
            .button("Overwrite", Effect::Save(anyway))
            .button("Save As…", elsewhere)
    }

    pub(in crate::editor) fn write_failed(cause: &str, write: Write) -> Self {
        let text = format!("{cause}\n\nNothing is lost: the dungeon is still open.");
        Self::message("Can't write the file", text).button("Save As…", write.pick_path())
    }

    /// Says why `path` was not written, and offers what can be done instead.
    pub(in crate::editor) fn not_written(
        path: &Path,
        cause: export::Error,
        write: Write,
        anyway: Effect,
    ) -> Self {
        let losses = match cause {
            export::Error::WouldLose(losses) => losses,
            export::Error::SharedTileset(changes) => {
                let text = format!("{}.", capitalised(&changes));
                return Self::message("Change the shared tileset?", text)
                    .button("Change Tileset", anyway)
                    .button("Save As…", write.pick_path());
            }
            export::Error::Io(cause) => {
                let cause =
                    format!("{} could not be written: {}.", path.display(), io_cause(&cause));
                return Self::write_failed(&cause, write);
            }
        };
        let text = format!("{} has not been changed: {losses}.", path.display());
        Self::message("Something in the file would be lost", text)
            .button("Save As…", write.pick_path())
            .button("Write Anyway", anyway)
    }

    fn answer(self, button: usize) -> Effect {
        self.buttons.into_iter().nth(button).map_or(Effect::None, |(_, answer)| answer)
    }
}

impl DialogModel for Question {
    fn accept(self, _: &Tabs, _: &Host) -> Effect {
        self.answer(0)
    }

    fn alternative(self, _: &Tabs) -> Effect {
        self.answer(1)
    }

    fn dismiss(self) -> Effect {
        self.on_dismiss
    }
}

/// The question whether to save before closing. It lists whatever is unsaved while it is showing.
pub struct UnsavedDialog {
    pub closing: CloseScope,
}

impl DialogModel for UnsavedDialog {
    fn accept(self, _: &Tabs, _: &Host) -> Effect {
        Effect::Closing(CloseAction::SaveFirst(self.closing))
    }

    fn alternative(self, _: &Tabs) -> Effect {
        Effect::Closing(CloseAction::Discard(self.closing))
    }
}
