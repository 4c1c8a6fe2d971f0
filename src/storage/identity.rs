//! What a file is besides its bytes: its names, its owner, and who may use it.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

/// Makes `new` fit to stand in for the file at `path`, or fails if it can't be.
#[cfg(unix)]
pub(super) fn copy(path: &Path, old: &Metadata, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    if old.nlink() > 1 {
        return Err(io::Error::other("its other names would keep the old contents"));
    }
    let fresh = new.metadata()?;
    if (fresh.uid(), fresh.gid()) != (old.uid(), old.gid()) {
        fchown(new, Some(old.uid()), Some(old.gid()))?;
    }
    copy_attributes(path, new)?;
    // Some file systems have one mode for all files, and refuse to set it.
    if new.metadata()?.permissions() != old.permissions() {
        new.set_permissions(old.permissions())?;
    }
    Ok(())
}

/// Copies the extended attributes, which on Linux hold the ACL.
#[cfg(unix)]
fn copy_attributes(path: &Path, new: &File) -> io::Result<()> {
    use xattr::FileExt;

    let names: Vec<_> = match xattr::list(path) {
        Err(error) if error.kind() == io::ErrorKind::Unsupported => return Ok(()),
        names => names?.collect(),
    };
    for inherited in new.list_xattr()?.filter(|name| !names.contains(name)) {
        new.remove_xattr(inherited)?;
    }
    for name in names {
        let value = xattr::get(path, &name)?;
        if value != new.get_xattr(&name)? {
            new.set_xattr(&name, &value.unwrap_or_default())?;
        }
    }
    Ok(())
}

#[cfg(not(unix))]
pub(super) fn copy(_: &Path, old: &Metadata, new: &File) -> io::Result<()> {
    new.set_permissions(old.permissions())
}
