//! The system's file dialog.

use std::time::{Duration, Instant};

use crate::editor::{Picked, Prompt, PromptKind};

/// The least time in which anyone could cancel a file dialog. With neither a portal nor zenity, rfd
/// answers as if cancelled, and sooner than this.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

pub fn pick(Prompt { title, folder, wanted }: &Prompt) -> Picked {
    let dialog = rfd::FileDialog::new().set_title(title).set_directory(folder);
    let asked = Instant::now();
    // The readers go by content, so no file to open is ruled out by its name.
    let paths = match wanted {
        PromptKind::OneFile => Vec::from_iter(dialog.pick_file()),
        PromptKind::SomeFiles => dialog.pick_files().unwrap_or_default(),
        PromptKind::Folder => Vec::from_iter(dialog.pick_folder()),
        PromptKind::NewFile { name, format } => Vec::from_iter(
            dialog.set_file_name(name).add_filter(format.name(), &[format.extension()]).save_file(),
        ),
    };
    if paths.is_empty() && asked.elapsed() < QUICKEST_CANCEL {
        Picked::Unavailable
    } else {
        Picked::Paths(paths)
    }
}
