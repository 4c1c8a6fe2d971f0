//! All that can be asked of an open file.

use super::change::Header;
use super::{Import, OpenFile, Source, UndoWay};
use crate::dungeon::{Contents, Dungeon, Grid, Intent, Kind};
use crate::editor::effect::Effect;
use crate::editor::level::{Context, EditResult, NewCells, UndoJoin};
use crate::editor::{Detail, Host, Level, LevelAction, Replacement, Toolbox};
use crate::format::Reading;
use crate::format::legend::{MapChoices, Meaning};
use crate::format::tiled::TileValues;
use crate::lesson::check::TableReport;
use crate::storage::Fingerprint;

/// Something that the user does with a file as a whole.
#[derive(Clone, Debug, PartialEq)]
pub enum FileAction {
    UndoOrRedo(UndoWay),
    /// Ends the undo step of a field, so that what is typed next is a new one.
    LeaveField,
    SetPackDetail(Detail),
    ShowSolution,

    ShowLevel(usize),
    MoveLevel {
        from: usize,
        to: usize,
    },
    /// Adds a level after the one on show, as an undo step of this name.
    AddLevel(&'static str, Box<Dungeon>),
    Import(Box<Import>),
    /// Puts an import in the place of the level on show.
    ReplaceLevel(Box<Import>),
    DeleteLevel,
    /// Gives the levels at these indices new cells, as an undo step of this name.
    SetGrids(&'static str, Vec<(usize, Grid)>),
    /// Gives the levels at these indices intents, as one undo step.
    SetIntents(Vec<(usize, Intent)>),

    /// Makes a replacement in every level. A kind goes with its cells, or is merged into another.
    Replace(Replacement),
    /// Adds a kind, or puts it in the place of the one at `index`, whose cells then follow it.
    SetKind {
        index: Option<usize>,
        kind: Kind,
    },
    /// Removes the kind at this index. Its cells keep their value.
    RemoveKind(usize),
    /// Adds kinds after the file's own.
    AddKinds(Vec<Kind>, UndoJoin),

    Reload,
    KeepMine,
    /// Ends a reload that has had to ask about tiles.
    Reloaded {
        reading: Box<Reading>,
        choices: MapChoices,
        fingerprint: Option<Fingerprint>,
    },
    /// Gives tiles of a Tiled map new meanings, by their keys.
    SetTileValues(Vec<(String, Meaning)>),
    /// Takes an LDtk project as it has just been read, with new meanings for its values.
    Reread {
        contents: Box<Contents>,
        choices: MapChoices,
        fingerprint: Option<Fingerprint>,
    },
}

/// What a job has worked out from a snapshot of a file, ready to be put in place at once.
pub enum FileUpdate {
    Edit(Box<EditResult>),
    /// The check of someone's table.
    Check(TableReport),
    /// The cells that the next undo or redo leads to.
    Step(UndoWay, NewCells),
    /// An undo step that gives the file a new header, and the levels at these indices new grids.
    Replacement {
        label: &'static str,
        header: Header,
        grids: Vec<(usize, Grid)>,
    },
    /// A map's dungeon, now that its tiles have these values.
    TileValues(Box<Dungeon>, TileValues),
}

impl From<FileUpdate> for Effect {
    fn from(prepared: FileUpdate) -> Self {
        Self::Finish(Box::new(prepared))
    }
}

impl OpenFile {
    pub(in crate::editor) fn act(&mut self, action: FileAction, host: &Host) -> Effect {
        match action {
            FileAction::UndoOrRedo(way) => return self.undo_or_redo(way, host),
            FileAction::LeaveField => drop(self.history.checkpoint()),
            FileAction::SetPackDetail(detail) => return self.set_pack_detail(detail),
            FileAction::ShowSolution => self.hides_solution = false,
            FileAction::ShowLevel(index) => return self.show_level(index),
            FileAction::MoveLevel { from, to } => return self.move_level(from, to),
            FileAction::AddLevel(label, dungeon) => return self.add_level(label, *dungeon),
            FileAction::Import(import) => return self.import(*import),
            FileAction::ReplaceLevel(import) => return self.import(import.replacing(self.current)),
            FileAction::DeleteLevel => return self.delete_level(),
            FileAction::SetGrids(label, grids) => {
                return self.replace_grids(label, self.header.clone(), grids);
            }
            FileAction::SetIntents(intents) => return self.set_intents(intents),
            FileAction::Replace(replacement) => return self.replace(replacement, host),
            FileAction::SetKind { index, kind } => return self.set_kind(index, kind, host),
            FileAction::RemoveKind(index) => return self.remove_kind(index, host),
            FileAction::AddKinds(kinds, joining) => return self.add_kinds(kinds, joining),
            FileAction::Reload => {
                let effect = self.change_level(Level::finish_input);
                self.reload(host);
                return effect;
            }
            FileAction::KeepMine => {
                if let Source::Disk(link) = &mut self.source {
                    link.dismiss();
                }
            }
            FileAction::Reloaded { reading, choices, fingerprint } => {
                return self.take_answered(*reading, choices, fingerprint, host);
            }
            FileAction::SetTileValues(meanings) => return self.set_tile_values(meanings, host),
            FileAction::Reread { contents, choices, fingerprint } => {
                return self.reread(*contents, choices, fingerprint);
            }
        }
        Effect::None
    }

    /// Hands an action to the level on show. What that ends first is an undo step of its own.
    pub(in crate::editor) fn act_on_level(
        &mut self,
        action: LevelAction,
        tools: &Toolbox,
        host: &Host,
    ) -> Effect {
        let ended = self.change_level(|level| level.prepare_for(&action));
        self.note_place();
        let (target, display) = (self.target(), self.level().display());
        let context = Context { target, display, kinds: &self.header.kinds, tools, host };
        let effect = self.levels[self.current].act(action, &context);
        ended.and(effect).and(self.record_commits())
    }

    pub(in crate::editor) fn finish(&mut self, prepared: FileUpdate) -> Effect {
        match prepared {
            FileUpdate::Edit(edited) => self.change_level(|level| level.finish_edit(*edited)),
            FileUpdate::Check(report) => self.change_level(|level| level.show_check(report)),
            FileUpdate::Step(way, cells) => self.take_step(way, Some(cells)),
            FileUpdate::TileValues(dungeon, values) => self.take_tile_values(*dungeon, values),
            FileUpdate::Replacement { label, header, grids } => {
                self.replace_grids(label, header, grids)
            }
        }
    }

    /// Ends whatever is in hand, since another tab is coming on show.
    pub(in crate::editor) fn leave(&mut self) -> Effect {
        let effect = self.change_level(Level::leave);
        self.history.checkpoint();
        effect
    }
}
