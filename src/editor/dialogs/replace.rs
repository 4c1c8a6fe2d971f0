//! Replacing a value or a kind in a selection, a level or a whole file.

use super::forecast::{Forecasts, Proposal};
use super::{Dialog, DialogModel, Field, Question};
use crate::dungeon::{Kind, KindChange};
use crate::editor::effect::Effect;
use crate::editor::jobs::Cache;
use crate::editor::level::Edit;
use crate::editor::tabs::Tabs;
use crate::editor::{
    FileAction, Host, OpenFile, ReplaceScope, Replacement, Sought, Substitute, Target,
};

/// The dialog that replaces some cells by others.
pub struct ReplaceDialog {
    target: Target,
    pub replacement: Replacement,
    pub forecasts: Forecasts,
}

impl ReplaceDialog {
    pub(in crate::editor) fn new(file: &OpenFile) -> Self {
        let level = file.level();
        let held = level.grid().occupant(level.cursor());
        let reach = level.selection().map_or(ReplaceScope::File, ReplaceScope::Selection);
        let replacement =
            Replacement { from: Sought::Exactly(held), to: Substitute::Exactly(held), reach };
        Self { target: file.target(), replacement, forecasts: Cache::default() }
    }

    /// The question to ask first if it would cost a kind, by a merge or by making its cells walls.
    fn question(&self, kinds: &[Kind]) -> Option<Question> {
        let (from, to) = self.replacement.ends()?;
        if self.replacement.reach != ReplaceScope::File || !KindChange::loses_kind(kinds, from, to)
        {
            return None;
        }
        let replace = Effect::on(self.target, FileAction::Replace(self.replacement));
        Some(Question::merge(Kind::of(kinds, from)?, Kind::of(kinds, to), replace))
    }
}

impl DialogModel for ReplaceDialog {
    fn target(&self) -> Option<Target> {
        Some(self.target)
    }

    fn set(&mut self, field: Field) {
        if let Field::Replacement(replacement) = field {
            self.replacement = replacement;
        }
    }

    fn refresh(&mut self, tabs: &Tabs, host: &Host) {
        if let Some(file) = tabs.get(self.target.file) {
            Proposal::Replace(self.replacement).refresh(&mut self.forecasts, file, host);
        }
    }

    fn is_working(&self) -> bool {
        self.forecasts.is_pending()
    }

    fn can_accept(&self, _: &Tabs) -> bool {
        self.replacement.ends().is_none_or(|(from, to)| from != to)
    }

    fn accept(self, tabs: &Tabs, _: &Host) -> Effect {
        let Some(file) = tabs.get(self.target.file) else { return Effect::None };
        if let Some(question) = self.question(file.kinds()) {
            question.or_back_to(Dialog::from(self))
        } else if self.replacement.reach == ReplaceScope::File {
            Effect::on(self.target, FileAction::Replace(self.replacement))
        } else {
            Effect::on(self.target, Edit::Replace(self.replacement, file.kinds().to_vec()))
        }
    }
}
