//! Setting the maximum HP of a level or a pack.

use super::forecast::{Forecasts, Proposal};
use super::{DialogModel, Field};
use crate::dungeon::Hp;
use crate::editor::effect::Effect;
use crate::editor::jobs::Cache;
use crate::editor::tabs::Tabs;
use crate::editor::{Detail, FileAction, Host, Level, LevelAction, OpenFile, Target};

/// The least maximum that the dialog suggests.
const USUAL: i64 = 20;

/// A maximum HP, and what it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Maximum {
    pub hp: Hp,
    /// Whether it is the pack's, and so for every level that has none of its own.
    pub is_for_pack: bool,
}

/// The dialog that sets or removes a maximum HP.
pub struct MaximumDialog {
    target: Target,
    pub maximum: Maximum,
    /// The HP that it opened with.
    pub first: Hp,
    pub forecasts: Forecasts,
}

impl MaximumDialog {
    pub(in crate::editor) fn new(file: &OpenFile) -> Self {
        let document = file.level().document();
        // It starts where it changes no answer, which is the most that any solution needs on its way.
        let most_needed = |level: &Level| {
            let (table, route) = (level.document().table(), &level.document().verdict()?.route);
            route.cells().iter().filter_map(|&pos| table.required(pos).hp()).max()
        };
        let suggested =
            || file.levels().iter().filter_map(most_needed).fold(Hp::clamped(USUAL), Hp::max);
        let hp = document.max_hp().unwrap_or_else(suggested);
        let is_for_pack = file.pack().is_some() && document.details().max_hp.is_none();
        let maximum = Maximum { hp, is_for_pack };
        Self { target: file.target(), maximum, first: hp, forecasts: Cache::default() }
    }

    /// The maximum that the pack or the level has now.
    pub fn old(&self, file: &OpenFile) -> Option<Hp> {
        let own = file.level().document().details();
        if self.maximum.is_for_pack { file.pack()?.max_hp } else { own.max_hp }
    }

    fn answer(&self, max_hp: Option<Hp>) -> Effect {
        let detail = Detail::MaxHp(max_hp);
        let set = if self.maximum.is_for_pack {
            Effect::on(self.target, FileAction::SetPackDetail(detail))
        } else {
            Effect::on(self.target, LevelAction::SetDetail(detail))
        };
        set.and(FileAction::LeaveField)
    }
}

impl DialogModel for MaximumDialog {
    fn target(&self) -> Option<Target> {
        Some(self.target)
    }

    fn set(&mut self, field: Field) {
        if let Field::Maximum(maximum) = field {
            self.maximum = maximum;
        }
    }

    fn refresh(&mut self, tabs: &Tabs, host: &Host) {
        if let Some(file) = tabs.get(self.target.file) {
            Proposal::Maximum(self.maximum).refresh(&mut self.forecasts, file, host);
        }
    }

    fn is_working(&self) -> bool {
        self.forecasts.is_pending()
    }

    fn accept(self, _: &Tabs, _: &Host) -> Effect {
        self.answer(Some(self.maximum.hp))
    }

    fn alternative(self, _: &Tabs) -> Effect {
        self.answer(None)
    }
}
