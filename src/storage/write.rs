//! Writing a user's file in the safest way that keeps it the same file.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::atomic::{self, WriteBytes};
use super::recovery::{Note, Slot};
use super::sync::sync;
use super::{Fingerprint, Folders};
use crate::phrasing::{file_name, io_cause};

const MOST_LINKS: usize = 40;

/// The writer of all of a user's files.
#[derive(Clone, Debug)]
pub struct FileWriter {
    /// Where a copy is kept while a file is being written in place.
    recovery: PathBuf,
}

impl FileWriter {
    pub fn new(folders: Option<&Folders>) -> Self {
        Self { recovery: folders.map_or_else(std::env::temp_dir, |it| it.recovery.clone()) }
    }

    /// Writes a file, through any symbolic links. Returns its fingerprint, if it is a regular file.
    pub fn write(&self, path: &Path, contents: WriteBytes<'_>) -> io::Result<Option<Fingerprint>> {
        let open = || File::options().write(true).open(path);
        match fs::metadata(path) {
            // Renaming over a pipe or a device would destroy it.
            Ok(existing) if !existing.is_file() => return contents(&mut open()?).map(|()| None),
            // Renaming needs no permission on the file itself, so it would get round the protection.
            Ok(existing) if existing.permissions().readonly() => {
                return Err(io::Error::new(
                    io::ErrorKind::PermissionDenied,
                    "the file is read-only",
                ));
            }
            Ok(_) => drop(open()?),
            Err(_) => {}
        }
        match atomic::replace(&follow_links(path)?, contents)? {
            Some(fingerprint) => Ok(Some(fingerprint)),
            None => self.write_in_place(path, open()?, contents).map(Some),
        }
    }

    /// Writes over the old bytes. If this is cut short, the next start offers a copy as unsaved work.
    fn write_in_place(
        &self,
        path: &Path,
        mut file: File,
        contents: WriteBytes<'_>,
    ) -> io::Result<Fingerprint> {
        let slot = Slot::create(&self.recovery).or_else(|_| Slot::create(&std::env::temp_dir()))?;
        let is_json = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"));
        let home = if is_json { std::path::absolute(path).ok() } else { None };
        let note = Note { name: file_name(path), path: home, ..Note::default() };
        let prepared = slot.write(note, contents).and_then(|()| {
            let mut copy = File::open(&slot.path)?;
            grow(&mut file, &mut copy).map(|kept| (copy, kept))
        });
        let (copy, old_length) = match prepared {
            Ok(prepared) => prepared,
            Err(error) => {
                slot.discard();
                return Err(error);
            }
        };
        let fingerprint = overwrite(file, copy, old_length).map_err(|error| {
            let (cause, copy) = (io_cause(&error), slot.path.display());
            io::Error::other(format!("{cause}; it may be damaged, and a good copy is at {copy}"))
        })?;
        slot.discard();
        Ok(fingerprint)
    }
}

/// Appends the part of `copy` that lies past the end of `file`, so that a full disk shows before any
/// old byte has been touched. Returns the old length.
fn grow(file: &mut File, copy: &mut File) -> io::Result<u64> {
    let length = file.seek(SeekFrom::End(0))?;
    copy.seek(SeekFrom::Start(length))?;
    match io::copy(copy, file).and_then(|_| sync(file)) {
        Ok(()) => Ok(length),
        Err(error) => file.set_len(length).and(Err(error)),
    }
}

fn overwrite(mut file: File, mut copy: File, old_length: u64) -> io::Result<Fingerprint> {
    file.rewind()?;
    copy.rewind()?;
    io::copy(&mut (&copy).take(old_length), &mut file)?;
    file.set_len(copy.metadata()?.len())?;
    sync(&file)?;
    Fingerprint::of_open(&file)
}

/// The path at the end of any links. Unlike with `canonicalize`, no file need be there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    /// A folder that holds `level.json`, and that is also its writer's recovery folder.
    fn level() -> (TempDir, PathBuf, FileWriter) {
        let folder = tempfile::tempdir().unwrap();
        let (path, recovery) = (folder.path().join("level.json"), folder.path().to_owned());
        fs::write(&path, "old").unwrap();
        (folder, path, FileWriter { recovery })
    }

    impl FileWriter {
        fn put(&self, path: &Path, text: &str) -> io::Result<Option<Fingerprint>> {
            self.write(path, &|out| out.write_all(text.as_bytes()))
        }
    }

    #[test]
    fn a_write_that_fails_halfway_keeps_the_old_file_and_leaves_no_litter() {
        let (folder, path, writer) = level();
        for files in [1, 2] {
            let result = writer.write(&path, &|out| {
                out.write_all(&[b'x'; 1 << 20])?;
                Err(io::ErrorKind::StorageFull.into())
            });
            assert_eq!(result.unwrap_err().kind(), io::ErrorKind::StorageFull);
            assert_eq!(fs::read_to_string(&path).unwrap(), "old");
            assert_eq!(fs::read_dir(&folder).unwrap().count(), files);
            fs::hard_link(&path, folder.path().join(files.to_string())).unwrap();
        }
    }

    #[test]
    fn the_longest_name_can_be_written() {
        let (folder, _, writer) = level();
        let path = folder.path().join("n".repeat(250) + ".json");
        for text in ["first", "second"] {
            assert_eq!(writer.put(&path, text).unwrap(), Fingerprint::of(&path));
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }

    #[cfg(unix)]
    #[test]
    fn every_name_of_a_file_gets_the_new_contents() {
        let (folder, path, writer) = level();
        let twin = folder.path().join("twin");
        fs::hard_link(&path, &twin).unwrap();
        for text in ["much longer", "short"] {
            assert_eq!(writer.put(&path, text).unwrap(), Fingerprint::of(&twin));
            assert_eq!(fs::read_to_string(&twin).unwrap(), text);
        }
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }

    #[cfg(unix)]
    #[test]
    fn links_are_followed_and_permissions_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let (folder, _, writer) = level();
        let [target, link, cycle] =
            ["target", "link", "cycle"].map(|name| folder.path().join(name));
        symlink("target", &link).unwrap();
        writer.put(&link, "first").unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        writer.put(&link, "second").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);

        fs::set_permissions(&target, fs::Permissions::from_mode(0o440)).unwrap();
        assert!(writer.put(&link, "third").is_err());
        assert_eq!(fs::read_to_string(&target).unwrap(), "second");

        symlink("cycle", &cycle).unwrap();
        assert!(writer.put(&cycle, "").is_err());
    }
}
