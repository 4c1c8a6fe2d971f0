//! What the window reads from the editor.

use std::time::Duration;

use super::Workspace;
use crate::dungeon::Grid;
use crate::editor::player::Player;
use crate::editor::playtests::Playtests;
use crate::editor::tabs::Tabs;
use crate::editor::testing::Tester;
use crate::editor::{
    Command, Dialog, Host, Keymap, Level, Notice, OpenFile, Pane, Replay, TestRun, Toolbox, Wait,
};
use crate::lesson::listing::Language;
use crate::playtest::Tally;
use crate::storage::settings::Settings;

impl Workspace {
    pub fn tabs(&self) -> &Tabs {
        &self.tabs
    }

    /// The file on show.
    pub fn file(&self) -> &OpenFile {
        self.tabs.active()
    }

    /// The level on show.
    pub fn level(&self) -> &Level {
        self.file().level()
    }

    pub fn grid(&self) -> &Grid {
        self.level().grid()
    }

    pub fn tools(&self) -> &Toolbox {
        &self.tools
    }

    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialogs.top()
    }

    #[cfg(test)]
    pub fn dialog_count(&self) -> usize {
        self.dialogs.count()
    }

    pub fn settings(&self) -> &Settings {
        self.preferences.settings()
    }

    pub fn keymap(&self) -> &Keymap {
        self.preferences.keymap()
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    pub fn playtests(&self) -> &Playtests {
        &self.playtests
    }

    /// What players have made of the level on show, while Design shows that.
    pub fn shown_results(&self) -> Option<&Tally> {
        self.playtests.shown(self.file())
    }

    /// Whether Design draws the best route. It would hide the players' moves.
    pub fn shows_route(&self) -> bool {
        self.settings().shows_route && self.shown_results().is_none()
    }

    pub fn tester(&self) -> &Tester {
        &self.tester
    }

    /// The user's solution, while Inspect shows it in place of the lesson.
    pub fn own_code(&self) -> Option<&TestRun> {
        self.tester.shown_in(self.file())
    }

    pub fn replay(&self) -> Option<&Replay> {
        self.own_code()?.replay_on(self.file())
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub fn listing_language(&self) -> Language {
        self.listing_language
    }

    pub fn can_run(&self, command: Command) -> bool {
        command.can_run(self)
    }

    /// Why unsaved work would not survive a crash.
    pub fn recovery_trouble(&self) -> Option<String> {
        self.host.recovery.trouble()
    }

    pub(in crate::editor) fn host(&self) -> &Host {
        &self.host
    }

    /// Whether the window has been told to close. From then on it only finishes its own writes.
    pub fn has_quit(&self) -> bool {
        self.closer.has_quit()
    }

    /// Whether something has to be answered, or waited for, before the dungeon can be touched.
    pub fn is_modal(&self) -> bool {
        self.dialog().is_some() || self.wait().is_some()
    }

    pub fn is_presenting(&self) -> bool {
        let is_lesson = self.level().lesson().is_some_and(|it| it.check().is_none());
        self.wants_to_present && is_lesson && self.own_code().is_none()
    }

    pub fn is_full_screen(&self) -> bool {
        self.is_presenting() || matches!(self.dialog(), Some(Dialog::Tour(it)) if it.is_presenting)
    }

    /// Whether Inspect shows the finished table, and why its cells need what they do.
    pub fn is_asking_why(&self) -> bool {
        let why = Command::Pane(Pane::Why);
        why.is_on(self) && self.can_run(why)
    }

    /// What the user is waiting for.
    pub fn wait(&self) -> Option<Wait> {
        let work = self.foreground.wait(&self.host).or_else(|| self.level().wait(&self.host));
        let waits_for_writes = self.closer.is_under_way() && self.dialog().is_none();
        if waits_for_writes { work.or_else(|| self.writing()) } else { work }
    }

    /// A save or an export that is going on. Editing can go on too.
    pub fn writing(&self) -> Option<Wait> {
        self.tabs.saving(&self.host).or_else(|| self.exports.wait(&self.host))
    }

    /// Whether anything is running that will change what is shown or stored.
    pub fn is_busy(&self) -> bool {
        matches!(self.wait(), Some(Wait::Working { .. }))
            || self.level().is_working()
            || self.dialog().is_some_and(Dialog::is_working)
            || self.playtests.is_working()
            || self.writing().is_some()
            || self.own_files.is_writing()
    }

    /// How soon it has to be polled again, even if nothing happens.
    pub fn next_poll(&self) -> Option<Duration> {
        self.tabs.next_poll(&self.host)
    }

    pub fn window_title(&self) -> String {
        let mark = if self.file().looks_unsaved() { "*" } else { "" };
        format!("{}{mark} — Dungeon Lab", self.file().name())
    }
}
