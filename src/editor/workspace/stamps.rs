//! Making and forgetting stamps.

use super::Workspace;
use crate::dungeon::Grid;
use crate::editor::Tool;
use crate::phrasing::io_cause;
use crate::storage::stamps;

const LONGEST_SIDE: usize = 256;

impl Workspace {
    pub(in crate::editor) fn make_stamp(&mut self) {
        let region = self.level().selection_or_cursor();
        if region.rows().len().max(region.columns().len()) > LONGEST_SIDE {
            return self.warn(format_args!("a stamp has at most {LONGEST_SIDE} rows and columns"));
        }
        let stamp = self.grid().cropped(region);
        self.inform(format!("Made a {} stamp", stamp.size()));
        self.with_level(|level| level.selection = None);
        self.tools.tool = Tool::Stamp;
        self.change_stamps(|stamps| {
            stamps.retain(|known| *known != stamp);
            stamps.insert(0, stamp);
        });
    }

    pub(in crate::editor) fn forget_stamp(&mut self) {
        let forgotten = self.tools.current_stamp().cloned();
        self.change_stamps(|stamps| stamps.retain(|stamp| Some(stamp) != forgotten.as_ref()));
    }

    /// It starts from the stored ones, since another window may have added to them.
    fn change_stamps(&mut self, change: impl FnOnce(&mut Vec<Grid>)) {
        let folder = self.host.folders.as_ref().map(|folders| folders.settings.clone());
        let known = &mut self.tools.stamps;
        for stamp in folder.iter().flat_map(|folder| stamps::load(folder)) {
            if !known.contains(&stamp) {
                known.push(stamp);
            }
        }
        change(known);
        self.tools.stamp = 0;
        if let Some(Err(cause)) = folder.map(|folder| stamps::save(&folder, &self.tools.stamps)) {
            self.warn(format_args!("the stamps could not be saved: {}", io_cause(&cause)));
        }
    }
}
