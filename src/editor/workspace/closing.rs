//! Closing tabs and the window, with one question about all that is unsaved.

use std::time::Duration;

use super::{Dialog, Workspace, welcome};
use crate::editor::{FileId, Level, OpenFile, WindowRequest};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closing {
    Tab(FileId),
    OtherTabs(FileId),
    Window,
}

impl Closing {
    fn covers(self, file: &OpenFile) -> bool {
        match self {
            Self::Tab(id) => file.id == id,
            Self::OtherTabs(id) => file.id != id,
            Self::Window => true,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    No,
    /// Once these have been saved and all is written, it closes, or asks about what is left.
    Saving(Closing, Vec<FileId>),
    Ended,
}

impl Phase {
    pub fn is_under_way(&self) -> bool {
        matches!(self, Self::Saving(..))
    }
}

impl Workspace {
    /// From then on it does nothing.
    pub fn has_quit(&self) -> bool {
        self.closing == Phase::Ended
    }

    pub fn unsaved(&self, closing: Closing) -> impl Iterator<Item = &OpenFile> {
        self.tabs.files().iter().filter(move |file| closing.covers(file) && file.needs_saving())
    }

    pub(in crate::editor) fn close(&mut self, closing: Closing) {
        self.with_level(Level::finish_input);
        self.foreground.give_up();
        self.dialogs.clear();
        self.tabs.look_at_disk(&self.host);
        self.closing = Phase::Saving(closing, Vec::new());
    }

    pub(super) fn save_and_close(&mut self, closing: Closing) {
        self.closing = Phase::Saving(closing, self.unsaved(closing).map(|file| file.id).collect());
    }

    pub(super) fn go_on_closing(&mut self) {
        while let Phase::Saving(closing, to_save) = &mut self.closing
            && self.dialogs.is_empty()
            && self.foreground.task().is_none()
        {
            let closing = *closing;
            let is_saving = |file: &OpenFile| closing.covers(file) && file.is_saving();
            if self.tabs.files().iter().any(is_saving)
                || closing == Closing::Window && self.exports.current().is_some()
            {
                return;
            } else if !to_save.is_empty() {
                let id = to_save.remove(0);
                self.save(id);
            } else if self.unsaved(closing).next().is_some() {
                self.closing = Phase::No;
                self.ask(Dialog::Unsaved(closing));
            } else {
                self.close_now(closing);
            }
        }
    }

    /// Whatever is unsaved is given up.
    pub(super) fn close_now(&mut self, closing: Closing) {
        let closed = self.tabs.files().iter().filter(|file| closing.covers(file));
        let closed: Vec<_> = closed.map(|file| file.id).collect();
        if closing == Closing::Window {
            closed.into_iter().for_each(|id| self.host.recovery.discard(id));
            self.closing = Phase::Ended;
            self.request(WindowRequest::Close);
        } else {
            for id in closed {
                self.tabs.remove(id, || welcome(&self.settings), &self.host);
            }
            self.closing = Phase::No;
            self.store_session();
        }
    }

    /// Writes out what would otherwise be lost when the process ends. The recovery copies go first,
    /// since there may not be time for more.
    pub fn shut_down(&mut self) {
        if !self.has_quit() {
            self.closing = Phase::No;
            self.with_level(Level::finish_input);
            self.tabs.keep_recovery(&self.host);
        }
        self.host.recovery.flush();
        self.stop_judging();
        self.follow_run();
        self.save_settings();
        self.store_session();
        while !self.has_quit() && self.is_writing() {
            std::thread::sleep(Duration::from_millis(10));
            self.poll();
        }
        self.host.recovery.flush();
    }
}
