//! Replacing a file so that, whatever happens, it is either the old one or the new one.

use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

const MOST_LINKS: usize = 40;

/// Writes a temporary file, syncs it and renames it over `path`. The permissions are kept, and a
/// symbolic link is followed. On failure nothing is left behind.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    match fs::metadata(path) {
        // Renaming over a pipe or a device would destroy it.
        Ok(existing) if !existing.is_file() => {
            return write(&mut OpenOptions::new().write(true).open(path)?);
        }
        // Renaming needs no permission on the file itself, so it would get round the protection.
        Ok(existing) if existing.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Ok(_) => drop(OpenOptions::new().write(true).open(path)?),
        Err(_) => {}
    }
    let mut file = BufWriter::with_capacity(1 << 18, AtomicWriteFile::open(follow_links(path)?)?);
    write(&mut file)?;
    file.into_inner().map_err(io::IntoInnerError::into_error)?.commit()
}

/// Unlike `canonicalize`, this also follows a link to a file that doesn't exist yet.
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
    use super::*;

    #[test]
    fn a_write_that_fails_halfway_keeps_the_old_file_and_leaves_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.json");
        fs::write(&path, "old").unwrap();
        let result = write_atomically(&path, |out| {
            out.write_all(&[b'x'; 1 << 20])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert_eq!(result.unwrap_err().kind(), io::ErrorKind::StorageFull);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn links_are_followed_and_permissions_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [target, link, cycle] =
            ["target", "link", "cycle"].map(|name| folder.path().join(name));
        symlink("target", &link).unwrap();
        write_atomically(&link, |out| out.write_all(b"first")).unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        write_atomically(&link, |out| out.write_all(b"second")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);

        fs::set_permissions(&target, fs::Permissions::from_mode(0o440)).unwrap();
        assert!(write_atomically(&link, |out| out.write_all(b"third")).is_err());
        assert_eq!(fs::read_to_string(&target).unwrap(), "second");

        symlink("cycle", &cycle).unwrap();
        assert!(write_atomically(&cycle, |_| Ok(())).is_err());
    }
}
