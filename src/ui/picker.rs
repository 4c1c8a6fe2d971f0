//! The system's file dialog.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::editor::{Pick, Picked};

/// With neither a portal nor zenity, rfd answers as if cancelled, but sooner than anyone could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

pub fn pick(pick: &Pick, folder: &Path, name: &str) -> Picked {
    let dialog = rfd::FileDialog::new().set_title(pick.title()).set_directory(folder);
    let asked = Instant::now();
    let path = match pick.format() {
        Some(format) => {
            dialog.set_file_name(name).add_filter(format.name(), &[format.extension()]).save_file()
        }
        // The readers go by content, so no file is ruled out by its name.
        None => dialog.pick_file(),
    };
    match path {
        Some(path) => Picked::Path(path),
        None if asked.elapsed() < QUICKEST_CANCEL => Picked::Unavailable,
        None => Picked::Cancelled,
    }
}
