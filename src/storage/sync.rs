//! Having a file's bytes reach the disk.

use std::fs::File;
use std::io;

#[cfg(not(unix))]
pub(super) fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

#[cfg(unix)]
pub(super) fn sync(file: &File) -> io::Result<()> {
    or_plain_sync(file.sync_all(), file)
}

/// Follows a refused full sync with a plain one. On macOS the first is `F_FULLFSYNC`, which network
/// shares lack. Any other failure stands, since a second sync may succeed though the bytes are lost.
#[cfg(unix)]
fn or_plain_sync(full: io::Result<()>, file: &File) -> io::Result<()> {
    use rustix::io::Errno;

    const REFUSALS: [Errno; 4] = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL];
    match full.as_ref().err().and_then(Errno::from_io_error) {
        Some(errno) if REFUSALS.contains(&errno) => Ok(rustix::fs::fsync(file)?),
        _ => full,
    }
}

#[cfg(all(test, unix))]
mod tests {
    use rustix::io::Errno;

    use super::*;

    #[test]
    fn a_refused_full_sync_is_no_failure_and_a_failed_one_is() {
        let file = tempfile::tempfile().unwrap();
        let after = |errno: Errno| or_plain_sync(Err(errno.into()), &file).is_ok();
        assert_eq!(
            [Errno::NOTSUP, Errno::NOTTY, Errno::IO, Errno::NOSPC].map(after),
            [true, true, false, false]
        );
    }
}
