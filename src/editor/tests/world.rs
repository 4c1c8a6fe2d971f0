//! A disk, a clock and threads that do nothing until a test tells them to.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::*;
use crate::dungeon::Contents;
use crate::editor::host::{Disk, Recovery, Scheduler, Watch, Work};
use crate::export::{self, Export};
use crate::format;
use crate::progress::Progress;
use crate::storage::Fingerprint;
use crate::storage::recovery::{Note, Slot};

#[derive(Default)]
pub struct Files {
    stored: HashMap<PathBuf, (Fingerprint, Vec<u8>)>,
    writes: u64,
    pub is_full: bool,
    /// All that the editor has written.
    pub written: Vec<Contents>,
    pub kept: HashMap<FileId, Contents>,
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

    fn write(
        &self,
        path: &Path,
        export: &Export,
        _: &Progress,
    ) -> Result<Fingerprint, export::Error> {
        let (mut files, mut bytes) = (self.files(), Vec::new());
        if files.is_full {
            return Err(io::Error::from(io::ErrorKind::StorageFull).into());
        }
        format::json::write(&export.contents, &mut bytes, &Progress::default())?;
        files.written.push(export.contents.clone());
        Ok(files.put(path, bytes))
    }

    fn watch(&self, path: &Path, mut last: Option<Fingerprint>) -> Watch {
        let (disk, path) = (self.clone(), path.to_owned());
        Box::new(move || std::mem::replace(&mut last, disk.fingerprint(&path)) != last)
    }
}

impl Recovery for Shared {
    fn keep(&self, file: FileId, contents: Contents, _: Note) {
        self.files().kept.insert(file, contents);
    }

    fn adopt(&self, _: FileId, _: Slot) {
        unreachable!("there are no folders to find a slot in");
    }

    fn discard(&self, file: FileId) {
        self.files().kept.remove(&file);
    }

    fn flush(&self) {}

    fn trouble(&self) -> Option<String> {
        None
    }
}

enum Thread {
    Waiting(Work),
    Done(Box<dyn FnOnce()>),
}

struct Time {
    now: Instant,
    threads: Vec<Thread>,
}

impl Scheduler for Rc<RefCell<Time>> {
    fn now(&self) -> Instant {
        self.borrow().now
    }

    fn spawn(&self, work: Work) {
        self.borrow_mut().threads.push(Thread::Waiting(work));
    }

    fn patience(&self) -> Duration {
        Duration::ZERO
    }
}

pub struct World {
    pub workspace: Workspace,
    shared: Shared,
    time: Rc<RefCell<Time>>,
}

impl World {
    /// With `[[1,2]]` open as the file at `path`.
    pub fn with_file(path: &Path) -> Self {
        let (shared, time) = (Shared::default(), Time { now: Instant::now(), threads: Vec::new() });
        let (time, asked) = (Rc::new(RefCell::new(time)), shared.clone());
        shared.files().put(path, "[[1,2]]");
        let host = Host {
            disk: Arc::new(shared.clone()),
            scheduler: Box::new(time.clone()),
            recovery: Arc::new(shared.clone()),
            picker: Arc::new(move |_| Picked::Paths(asked.files().to_pick.clone())),
            folders: None,
            waker: Waker::new(|| {}),
        };
        let workspace = Workspace::new(host, vec![Opening::Path(path.into())]);
        let mut world = Self { workspace, shared, time };
        world.settle();
        world
    }

    pub fn files(&self) -> std::sync::MutexGuard<'_, Files> {
        self.shared.files()
    }

    pub fn threads(&self) -> usize {
        self.time.borrow().threads.len()
    }

    /// A thread does its work in one step, and hands over the result in another.
    pub fn step_thread(&mut self, index: usize) {
        let thread = self.time.borrow_mut().threads.remove(index);
        match thread {
            Thread::Waiting(work) => {
                self.time.borrow_mut().threads.insert(index, Thread::Done(work()))
            }
            Thread::Done(hand_over) => hand_over(),
        }
        self.workspace.poll();
    }

    pub fn pass(&mut self, milliseconds: u64) {
        self.time.borrow_mut().now += Duration::from_millis(milliseconds);
        self.workspace.poll();
    }

    pub fn settle(&mut self) {
        self.workspace.poll();
        while self.threads() > 0 {
            self.step_thread(0);
        }
    }
}
