//! Replacing a file by a rename, so that it is always either the old one or the new one.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::sync::sync;
use super::{Fingerprint, identity};

/// A function that writes a file's bytes. It may be called more than once.
pub type WriteBytes<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Replaces the file at `path`, which is no symbolic link. It returns `None`, with nothing changed,
/// where a rename would fail or would make the file another one to those who share it.
pub(super) fn replace(path: &Path, contents: WriteBytes<'_>) -> io::Result<Option<Fingerprint>> {
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let old = fs::metadata(path).ok();
    let unless_refused = |error: io::Error| match error.kind() {
        ErrorKind::PermissionDenied
        | ErrorKind::ReadOnlyFilesystem
        | ErrorKind::ResourceBusy
        | ErrorKind::CrossesDevices
            if old.is_some() =>
        {
            Ok(None)
        }
        _ => Err(error),
    };
    let temp = match TempFile::create(folder) {
        Ok(temp) => temp,
        Err(error) => return unless_refused(error),
    };
    if old.as_ref().is_some_and(|old| identity::copy(path, old, temp.file()).is_err()) {
        return Ok(None);
    }
    fill(temp.file(), contents)?;
    // Taken before the rename, so that it can't describe another program's later write.
    let fingerprint = Fingerprint::of_open(temp.file())?;
    if let Err(error) = temp.rename(folder, path) {
        return unless_refused(error);
    }
    // Not every system can sync a folder, and the file is in place by now.
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(Some(fingerprint))
}

/// Replaces one of the application's own files, which nobody shares.
pub(super) fn replace_own(path: &Path, contents: WriteBytes<'_>) -> io::Result<()> {
    replace(path, contents)?.map(drop).ok_or_else(|| ErrorKind::PermissionDenied.into())
}

fn fill(file: &File, contents: WriteBytes<'_>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 18, file);
    contents(&mut out)?;
    out.flush()?;
    sync(file)
}

/// The new file, before it takes the old one's place.
enum TempFile {
    Named(NamedTempFile),
    /// A file without a name, which leaves no litter even if the process is killed.
    #[cfg(target_os = "linux")]
    Unnamed(File),
}

/// A short name. It is not made from the target's, which may be as long as a name can be.
fn temp_name() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".dungeonlab-").suffix(".tmp");
    builder
}

impl TempFile {
    fn create(folder: &Path) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if let Some(file) = unnamed::create(folder) {
            return Ok(Self::Unnamed(file));
        }
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        temp_name().make_in(folder, create).map(Self::Named)
    }

    fn file(&self) -> &File {
        match self {
            Self::Named(file) => file.as_file(),
            #[cfg(target_os = "linux")]
            Self::Unnamed(file) => file,
        }
    }

    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    fn rename(self, folder: &Path, path: &Path) -> io::Result<()> {
        let name = match self {
            Self::Named(file) => file.into_temp_path(),
            #[cfg(target_os = "linux")]
            Self::Unnamed(file) => {
                temp_name().make_in(folder, |name| unnamed::link(&file, name))?.into_temp_path()
            }
        };
        Ok(name.persist(path)?)
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }

    /// Creates one, unless the file system has none or there is no `/proc` to name it through.
    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        handle(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}
