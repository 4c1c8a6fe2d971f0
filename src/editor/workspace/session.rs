//! Coming back to the tabs as they were left.

use super::opening::{Destination, LeftTab};
use super::waiting::Task;
use super::{Opening, Workspace};
use crate::built_in;
use crate::dungeon::{Cell, Grid, Pos, Size};
use crate::editor::ModeKind;
use crate::editor::file::{Access, OpenFile, Source};
use crate::storage::session::{self, Content, Tab};

impl LeftTab {
    pub(super) fn reading(&self) -> Option<usize> {
        if let Content::File { reading, .. } = self.tab.content { Some(reading) } else { None }
    }
}

/// `None` for work that only a recovery file could bring back.
fn content(file: &OpenFile) -> Option<Content> {
    let size = file.level().grid().size();
    match file.source() {
        Source::Disk(link, _) => {
            let reading =
                if let Access::Imported { reading, .. } = link.access { reading } else { 0 };
            Some(Content::File { path: link.path.clone(), reading, choices: link.choices.clone() })
        }
        _ if file.is_edited() => None,
        Source::BuiltIn(built_in) => Some(Content::BuiltIn(built_in.name.into())),
        Source::Blank => Some(Content::Blank { rows: size.rows(), columns: size.columns() }),
        Source::Nowhere => None,
    }
}

impl Workspace {
    pub(super) fn resume_session(&mut self) {
        let stand_in = self.file().id;
        let tabs = self.host.folders.iter().flat_map(|folders| session::load(&folders.session));
        self.to_open.extend(tabs.map(|tab| Opening::Left(Box::new(LeftTab { tab, stand_in }))));
    }

    pub(super) fn reopen(&mut self, left: Box<LeftTab>) {
        let (source, contents) = match left.tab.content {
            Content::File { ref path, .. } if self.host.disk.is_special(path) => return,
            Content::File { ref path, ref choices, .. } => {
                return self.read_file_by(
                    path.clone(),
                    choices.clone(),
                    Destination::Resumed(left),
                );
            }
            Content::BuiltIn(ref name) => {
                let Some(built_in) = built_in::named(name) else { return };
                (Source::BuiltIn(built_in), built_in.contents())
            }
            Content::Blank { rows, columns } => {
                (Source::Blank, Grid::filled(Size::clamped(rows, columns), Cell::ZERO).into())
            }
        };
        self.put_back(self.new_file(source, contents), *left);
    }

    pub(super) fn put_back(&mut self, mut file: OpenFile, LeftTab { tab, stand_in }: LeftTab) {
        file.show_level(tab.level);
        file.is_sealed &= tab.is_sealed;
        let mode = if file.is_sealed { ModeKind::Play } else { tab.mode };
        file.with_level(|level| {
            (level.view, level.viewpoint) = (tab.view, tab.viewpoint);
            level.cursor = Pos::new(tab.cursor[0], tab.cursor[1]);
            level.enter(mode);
        });
        let id = file.id;
        let replaced = self.tabs.get(stand_in).filter(|file| file.gives_way()).map(|file| file.id);
        self.tabs.add(file, replaced, &self.host);
        if tab.is_active {
            self.tabs.show(id);
        }
    }

    /// Until every tab of the last session is back, that one stands.
    pub(super) fn store_session(&self) {
        let is_resuming = matches!(self.foreground.task(), Some(Task::Resuming { .. }))
            || self.to_open.iter().any(|opening| matches!(opening, Opening::Left(_)));
        let Some(folders) = self.host.folders.as_ref().filter(|_| !is_resuming) else { return };
        let tab = |file: &OpenFile| {
            let level = file.level();
            Some(Tab {
                content: content(file)?,
                is_active: file.id == self.file().id,
                is_sealed: file.is_sealed,
                level: file.level_index(),
                mode: level.mode_kind(),
                view: level.view,
                cursor: [level.cursor.row, level.cursor.column],
                viewpoint: level.viewpoint,
            })
        };
        // No work is lost with it, and a folder that can't be written is reported by recovery.
        session::save(
            &folders.session,
            &self.tabs.files().iter().filter_map(tab).collect::<Vec<_>>(),
        )
        .ok();
    }
}
