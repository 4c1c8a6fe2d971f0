//! A disk, a clock and threads that do nothing until a test tells them to.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::io;
use std::rc::Rc;
use std::time::{Duration, Instant, SystemTime};

use super::*;
use crate::dungeon::Contents;
use crate::editor::host::{Disk, Recovery, Scheduler, ThreadBody, Watch};
use crate::export::{self, Export, Written};
use crate::format::{self, Format};
use crate::progress::Progress;
use crate::storage::own::{OwnFile, Update};
use crate::storage::recovery::{Abandoned, Note};
use crate::storage::{FileWriter, Fingerprint};

#[derive(Default)]
pub struct Files {
    stored: HashMap<PathBuf, (Fingerprint, Vec<u8>)>,
    writes: u64,
    pub is_full: bool,
    /// All that the editor has written.
    pub written: Vec<Contents>,
    /// The recovery copies of the window that is open.
    pub kept: BTreeMap<u64, (Contents, Note)>,
    /// Those that a crash has left.
    pub abandoned: Vec<Abandoned>,
    own: HashMap<&'static str, Vec<u8>>,
    pub to_pick: Vec<PathBuf>,
}

impl Files {
    pub fn put(&mut self, path: &Path, bytes: impl Into<Vec<u8>>) -> Fingerprint {
        self.writes += 1;
        self.stored.insert(path.into(), (Fingerprint::numbered(self.writes), bytes.into()));
        Fingerprint::numbered(self.writes)
    }

    pub fn remove(&mut self, path: &Path) {
        self.stored.remove(path);
    }

    pub fn contents(&self, path: &Path) -> Option<Contents> {
        Some(
            format::read_with(&self.stored.get(path)?.1, None, &Progress::default())
                .ok()?
                .swap_remove(0)
                .into_contents(),
        )
    }
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Files>>);

impl Shared {
    fn files(&self) -> std::sync::MutexGuard<'_, Files> {
        self.0.lock().unwrap()
    }
}

fn json_of(contents: &Contents) -> Vec<u8> {
    let mut bytes = Vec::new();
    format::json::write(contents, &mut bytes, &Progress::default()).unwrap();
    bytes
}

impl Disk for Shared {
    fn fingerprint(&self, path: &Path) -> Option<Fingerprint> {
        Some(self.files().stored.get(path)?.0)
    }

    fn is_special(&self, _: &Path) -> bool {
        false
    }

    fn lasting_path(&self, path: &Path) -> Option<PathBuf> {
        self.fingerprint(path).map(|_| path.into())
    }

    fn is_same_file(&self, a: &Path, b: &Path) -> bool {
        a == b
    }

    fn load(&self, path: &Path) -> Result<Vec<u8>, format::Error> {
        let bytes = self.files().stored.get(path).map(|(_, bytes)| bytes.clone());
        Ok(bytes.ok_or(io::Error::from(io::ErrorKind::NotFound))?)
    }

    fn write(&self, path: &Path, export: &Export, _: &Progress) -> Result<Written, export::Error> {
        let mut files = self.files();
        if files.is_full {
            return Err(io::Error::from(io::ErrorKind::StorageFull).into());
        }
        let mut written = Written::default();
        let bytes = if export.format == Format::Json {
            json_of(&export.contents)
        } else {
            // A map is updated by the real code, in a real folder.
            let folder = TempDir::new()?;
            let copy = folder.path().join(path.file_name().unwrap());
            if let Some((_, old)) = files.stored.get(path) {
                std::fs::write(&copy, old)?;
            }
            let source = (export.source.as_deref() == Some(path)).then(|| copy.clone());
            written = Export { source, ..export.clone() }.write(
                &copy,
                &FileWriter::new(None),
                &Progress::default(),
            )?;
            std::fs::read(copy)?
        };
        files.written.push(export.contents.clone());
        Ok(Written { fingerprint: Some(files.put(path, bytes)), ..written })
    }

    fn write_report(
        &self,
        path: &Path,
        text: &str,
        _: &[PathBuf],
        _: bool,
    ) -> Result<(), export::Error> {
        self.files().put(path, text);
        Ok(())
    }

    fn load_own(&self, file: OwnFile) -> io::Result<Vec<u8>> {
        Ok(self.files().own.get(file.name).cloned().unwrap_or_default())
    }

    fn update_own(&self, updates: &[Update]) -> io::Result<()> {
        let new = Update::apply_all(updates, self.load_own(updates[0].file)?)?;
        self.files().own.insert(updates[0].file.name, new);
        Ok(())
    }

    fn watch(&self, path: &Path, mut last: Option<Fingerprint>) -> Watch {
        let (disk, path) = (self.clone(), path.to_owned());
        Box::new(move || std::mem::replace(&mut last, disk.fingerprint(&path)) != last)
    }
}

impl Recovery for Shared {
    fn keep(&self, file: FileId, contents: Contents, note: Note) {
        self.files().kept.insert(file.into(), (contents, note));
    }

    fn discard(&self, file: FileId) {
        self.files().kept.remove(&file.into());
    }

    fn flush(&self) {}

    fn trouble(&self) -> Option<String> {
        None
    }

    // With one window at a time, nobody else could claim anything.
    fn claim(&self) {}

    fn release(&self) {}

    fn claimed(&self) -> Vec<Abandoned> {
        self.files().abandoned.clone()
    }

    fn adopt(&self, copy: &Path, file: FileId) {
        let work = self.claimed().into_iter().find(|work| work.path == copy).unwrap();
        let contents = self.files().contents(copy).unwrap();
        self.keep(file, contents, work.note);
        self.discard_claimed(copy);
    }

    fn discard_claimed(&self, copy: &Path) {
        self.files().abandoned.retain(|work| work.path != copy);
    }
}

enum Thread {
    Waiting(ThreadBody),
    Done(Box<dyn FnOnce()>),
}

struct Time {
    now: Instant,
    threads: Vec<Thread>,
    frame_budget: usize,
}

impl Default for Time {
    fn default() -> Self {
        Self { now: Instant::now(), threads: Vec::new(), frame_budget: 1 << 20 }
    }
}

impl Scheduler for Rc<RefCell<Time>> {
    fn now(&self) -> Instant {
        self.borrow().now
    }

    fn spawn(&self, body: ThreadBody) {
        self.borrow_mut().threads.push(Thread::Waiting(body));
    }

    fn frame_budget(&self) -> usize {
        self.borrow().frame_budget
    }

    fn patience(&self) -> Duration {
        Duration::ZERO
    }

    fn rest(&self) -> Duration {
        Duration::ZERO
    }
}

/// The disk, the clock and the threads, on which any part of the editor can be tested alone.
#[derive(Default)]
pub struct Machine {
    shared: Shared,
    time: Rc<RefCell<Time>>,
}

impl Machine {
    pub fn host(&self) -> Host {
        let asked = self.shared.clone();
        Host {
            disk: Arc::new(self.shared.clone()),
            scheduler: Box::new(self.time.clone()),
            recovery: Box::new(self.shared.clone()),
            picker: Arc::new(move |_| Picked::Paths(asked.files().to_pick.clone())),
        }
    }

    /// Has all work go to a thread, however small the dungeon is.
    pub fn make_everything_slow(&self) {
        self.time.borrow_mut().frame_budget = 0;
    }

    pub fn pass(&self, milliseconds: u64) {
        self.time.borrow_mut().now += Duration::from_millis(milliseconds);
    }

    /// A thread does its work in one step, and hands over the result in another.
    fn step_thread(&self, index: usize) {
        let thread = self.time.borrow_mut().threads.remove(index);
        match thread {
            Thread::Waiting(body) => {
                self.time.borrow_mut().threads.insert(index, Thread::Done(body()))
            }
            Thread::Done(hand_over) => hand_over(),
        }
    }

    pub fn finish_threads(&self) {
        while !self.time.borrow().threads.is_empty() {
            self.step_thread(0);
        }
    }
}

/// An editor on a [`Machine`].
pub struct World {
    pub workspace: Workspace,
    pub machine: Machine,
}

impl World {
    /// With `[[1,2]]` open as the file at `path`.
    pub fn with_file(path: &Path) -> Self {
        let machine = Machine::default();
        machine.shared.files().put(path, "[[1,2]]");
        let workspace = Workspace::new(machine.host(), vec![Opening::Path(path.into())]);
        let mut world = Self { workspace, machine };
        world.settle();
        world
    }

    /// Ends the process at once, with whatever its threads had not done, and starts it again.
    pub fn crash_and_restart(&mut self) {
        self.machine.time.borrow_mut().threads.clear();
        let mut files = self.files();
        for (id, (contents, note)) in std::mem::take(&mut files.kept) {
            let path = PathBuf::from(format!("/recovery/{id}.json"));
            files.put(&path, json_of(&contents));
            files.abandoned.push(Abandoned { path, note, written: SystemTime::UNIX_EPOCH });
        }
        drop(files);
        self.workspace = Workspace::new(self.machine.host(), Vec::new());
    }

    pub fn files(&self) -> std::sync::MutexGuard<'_, Files> {
        self.machine.shared.files()
    }

    pub fn threads(&self) -> usize {
        self.machine.time.borrow().threads.len()
    }

    pub fn step_thread(&mut self, index: usize) {
        self.machine.step_thread(index);
        self.workspace.poll();
    }

    pub fn pass(&mut self, milliseconds: u64) {
        self.machine.pass(milliseconds);
        self.workspace.poll();
    }

    pub fn settle(&mut self) {
        self.workspace.poll();
        while self.threads() > 0 {
            self.step_thread(0);
        }
    }
}
