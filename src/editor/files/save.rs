//! Saving and exporting. Each writes a snapshot, so editing can go on meanwhile.

use std::io;
use std::path::PathBuf;

use super::{Intent, Queued, Source, file_name};
use crate::dungeon::Dungeon;
use crate::editor::history::StateId;
use crate::editor::{Dialog, Editor};
use crate::export::{Export, Look};
use crate::format::Format;
use crate::job::Job;
use crate::phrasing::io_cause;
use crate::storage::FileWriter;
use crate::storage::Stamp;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Write {
    Save { then: Option<Intent> },
    Export { dungeon: Box<Dungeon>, format: Format, look: Look },
}

impl Write {
    pub fn format(&self) -> Format {
        if let Self::Export { format, .. } = self { *format } else { Format::Json }
    }
}

pub(super) struct Writing {
    pub name: String,
    pub job: Job<io::Result<Option<Stamp>>>,
    path: PathBuf,
    write: Write,
    state: StateId,
}

impl Editor {
    pub(in crate::editor) fn save(&mut self, then: Option<Intent>) {
        if self.files.writing.is_some() {
            self.files.queued.push_back(Queued::Save);
            self.files.then = then;
            return;
        }
        let write = Write::Save { then };
        match self.files.source.path.clone() {
            None => self.ask_where_to(write),
            Some(path)
                if Stamp::of(&path).is_some_and(|now| Some(now) != self.files.source.stamp) =>
            {
                self.dialogs.push(Dialog::Newer(path, write));
            }
            Some(path) => self.write(path, write),
        }
    }

    pub(in crate::editor) fn write(&mut self, path: PathBuf, write: Write) {
        if self.files.writing.is_some() {
            self.files.queued.push_back(Queued::Write(path, write));
            return;
        }
        let (dungeon, look) = match &write {
            Write::Save { then } => {
                self.files.then = then.clone().or(self.files.then.take());
                self.files.reloading = None;
                (self.document.dungeon().clone(), Look::usual_for(self.document.dungeon()))
            }
            Write::Export { dungeon, look, .. } => ((**dungeon).clone(), *look),
        };
        let (target, format) = (path.clone(), write.format());
        let writer = FileWriter::new(self.host.folders.as_ref());
        let job = Job::spawn(&self.waker, move |progress| {
            Export { dungeon, format, look }.write(&target, &writer, progress)
        });
        self.files.writing = Some(Writing {
            name: file_name(&path),
            job,
            path,
            write,
            state: self.document.checkpoint(),
        });
    }

    pub(super) fn poll_writing(&mut self) {
        let Some(result) =
            self.files.writing.as_ref().and_then(|writing| writing.job.poll_or_wait_briefly())
        else {
            return;
        };
        let Some(Writing { name, path, write, state, .. }) = self.files.writing.take() else {
            return;
        };
        match (result, write) {
            (Err(cause), retry) => {
                let message =
                    format!("{} could not be written: {}.", path.display(), io_cause(&cause));
                self.dialogs.push(Dialog::WriteFailed { message, retry });
                self.files.then = None;
            }
            (Ok(_), Write::Export { .. }) => self.inform(format!("Exported {name}")),
            (Ok(stamp), Write::Save { .. }) => {
                self.document.set_saved(Some(state));
                self.inform(format!("Saved {name}"));
                self.change_settings(|settings| settings.remember(&path));
                self.set_source(Source { name, path: Some(path), stamp, ..self.files.source });
            }
        }
        self.go_on_after_write();
    }

    fn go_on_after_write(&mut self) {
        while self.files.writing.is_none() {
            match (self.files.queued.pop_front(), self.files.then.take()) {
                (Some(Queued::Save), then) => self.save(then),
                (Some(Queued::Write(path, write)), then) => {
                    self.files.then = then;
                    self.write(path, write);
                }
                (None, Some(intent)) => return self.begin(intent),
                (None, None) => return,
            }
        }
    }
}
