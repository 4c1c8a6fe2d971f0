//! Coming back to the tabs as they were left.

use std::collections::VecDeque;

use super::dialogs::Question;
use super::effect::Effect;
use super::file::{Access, Source};
use super::opening::{self, Destination};
use super::tabs::{NewTab, TabOrigin, Tabs};
use super::{Host, OpenFile, own_files};
use crate::built_in::{self, WELCOME};
use crate::dungeon::{Cell, Grid, Size};
use crate::format::legend::{Asking, MapChoices};
use crate::phrasing::{count, file_name};
use crate::storage::last_tabs::{Content, SavedTab, SavedTabs};
use crate::storage::own::Update;

/// This window's share of the stored tabs, and the reopening of them at its start.
#[derive(Default)]
pub struct LastTabs {
    /// The stored tabs that this window has opened or written, and so may replace.
    own: Vec<Content>,
    /// The tabs that have yet to be reopened, for as long as that goes on.
    to_reopen: Option<VecDeque<SavedTab>>,
    /// The name of each tab that could not be reopened, and the cause.
    failures: Vec<(String, String)>,
}

impl LastTabs {
    /// The state of a window that starts with all the stored tabs.
    pub fn reopening(host: &Host) -> Self {
        let SavedTabs { tabs } = own_files::load(host).unwrap_or_default();
        let own = tabs.iter().map(|tab| tab.content.clone()).collect();
        Self { own, to_reopen: Some(tabs.into()), failures: Vec::new() }
    }

    /// Reopens the next tab. After the last, it names those that failed.
    pub fn next(&mut self, host: &Host) -> Effect {
        if let Some(tab) = self.to_reopen.as_mut().and_then(VecDeque::pop_front) {
            return reopen(tab, host);
        }
        self.to_reopen = None;
        match &std::mem::take(&mut self.failures)[..] {
            [] => Effect::None,
            [(name, cause)] => Effect::warning(format_args!("can't open {name} again: {cause}")),
            failures => {
                let title = format!("Can't open {} again", count(failures.len(), "tab"));
                let lines: Vec<_> =
                    failures.iter().map(|(name, cause)| format!("•  {name}: {cause}")).collect();
                Effect::ask(Question::message(title, lines.join("\n")))
            }
        }
    }

    pub fn note_failure(&mut self, name: String, cause: String) {
        self.failures.push((name, cause));
    }

    /// Stores the window's tabs beside those of other windows. Until every one of the last tabs is
    /// back, the stored ones stand.
    pub fn store(&mut self, tabs: &Tabs) -> Effect {
        if self.to_reopen.is_some() {
            return Effect::None;
        }
        let now: Vec<_> = tabs.files().iter().filter_map(|file| saved_tab(file, tabs)).collect();
        let contents = now.iter().map(|tab| tab.content.clone()).collect();
        let before = std::mem::replace(&mut self.own, contents);
        Effect::Store(Update::new(move |stored: &mut SavedTabs| {
            stored.replace(&before, &now);
            // What an empty window shows gives way to another window's tabs.
            if stored.tabs.len() > now.len() && !now.is_empty() {
                stored.tabs.retain(|tab| tab.content != Content::BuiltIn(WELCOME.name.into()));
            }
        }))
    }
}

fn reopen(tab: SavedTab, host: &Host) -> Effect {
    let (source, contents) = match tab.content.clone() {
        Content::File { path, .. } if host.disk.is_special(&path) => {
            return Effect::NotReopened(file_name(&path), "it is no longer a regular file".into());
        }
        Content::File { path, choices, .. } => {
            let choices = MapChoices { asking: Asking::IfNeeded, is_rereading: true, ..choices };
            return opening::read_file(path, choices, Destination::Reopened(tab), host);
        }
        Content::BuiltIn(name) => match built_in::named(&name) {
            Some(built_in) => (Source::BuiltIn(built_in), built_in.contents()),
            None => return Effect::NotReopened(name, "it is not built in".into()),
        },
        Content::Blank { rows, columns } => {
            (Source::Blank, Grid::filled(Size::clamped(rows, columns), Cell::ZERO).into())
        }
    };
    NewTab::new(source, contents, TabOrigin::Reopened(tab)).add()
}

/// A tab as it is stored, or `None` for work that only a recovery file could bring back.
fn saved_tab(file: &OpenFile, tabs: &Tabs) -> Option<SavedTab> {
    let level = file.level();
    let (size, cursor) = (level.grid().size(), level.cursor());
    let content = match file.source() {
        // JSON can't hold a path that isn't Unicode.
        Source::Disk(link) if link.path.to_str().is_none() => return None,
        Source::Disk(link) => Content::File {
            path: link.path.clone(),
            reading: if let Access::Imported { reading, .. } = link.access { reading } else { 0 },
            choices: link.lasting_choices.clone(),
        },
        _ if file.is_edited() => return None,
        Source::BuiltIn(built_in) => Content::BuiltIn(built_in.name.into()),
        Source::Blank => Content::Blank { rows: size.rows(), columns: size.columns() },
        Source::Nowhere | Source::NewPuzzle => return None,
    };
    Some(SavedTab {
        content,
        is_active: file.id() == tabs.active().id(),
        hides_solution: file.hides_solution(),
        level: file.level_index(),
        mode: level.mode_kind().name().to_lowercase(),
        view: level.display().view,
        cursor: [cursor.row, cursor.column],
        viewpoint: level.display().viewpoint,
    })
}
