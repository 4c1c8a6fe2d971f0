//! Generating a dungeon, which is shown before it is taken.

use std::collections::HashMap;

use super::{DialogModel, Field};
use crate::authoring::{GenerateError, Recipe};
use crate::dungeon::{Cell, Grid, Hp, Kind, NamedGrid, Occupant};
use crate::editor::effect::Effect;
use crate::editor::jobs::Cache;
use crate::editor::level::{Edit, random_at};
use crate::editor::tabs::{NewTab, Tabs};
use crate::editor::{FileAction, Host, OpenFile, Target};
use crate::format::text::parse_typed;
use crate::progress::Progress;
use crate::solver::Solved;

/// The dialog that makes a dungeon from a recipe.
pub struct GenerateDialog {
    target: Target,
    /// The recipe without its values.
    pub recipe: Recipe,
    /// The list of values, as it was typed.
    pub values: String,
    /// Where the main button puts the dungeon, and where the second one does.
    pub placements: [GenerateInto; 2],
    pub preview: Cache<Recipe, Result<Solved, GenerateError>>,
}

/// Where a generated dungeon can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GenerateInto {
    NewTab,
    NewLevel,
    /// A level that has just been added, and has nothing in it to lose.
    BlankLevel,
}

impl GenerateDialog {
    pub(in crate::editor) fn new(file: &OpenFile, host: &Host) -> Self {
        let grid = file.level().grid();
        let size = grid.size();
        let rules = file.level().document().table().rules();
        let mut recipe = Recipe::new(size, rules.start(Hp::clamped(15)), 1);
        recipe.max_hp = rules.max_hp;
        if size.rows().min(size.columns()) >= 3 {
            recipe = Recipe { wall_percent: 10, unique: true, tricky: true, ..recipe };
        }
        let is_blank =
            !host.is_slow(size.cells()) && grid.rows().flatten().all(|&cell| cell == Cell::ZERO);
        let placements = match file.pack() {
            None => [GenerateInto::NewTab, GenerateInto::NewLevel],
            Some(_) if is_blank => [GenerateInto::BlankLevel, GenerateInto::NewTab],
            Some(_) => [GenerateInto::NewLevel, GenerateInto::NewTab],
        };
        Self {
            target: file.target(),
            recipe,
            values: String::new(),
            placements,
            preview: Cache::default(),
        }
    }

    /// The recipe with its values, or why they can't be read.
    pub fn full_recipe(&self) -> Result<Recipe, String> {
        let entries = self.values.split([',', ';', ' ']).filter(|entry| !entry.is_empty());
        let values = entries.map(parse_typed).collect::<Result<_, _>>()?;
        Ok(Recipe { values, ..self.recipe.clone() })
    }

    /// Puts the dungeon where button number `button` says. With none to put, the dialog stays.
    fn place(self, button: usize, tabs: &Tabs) -> Effect {
        let (Some(Ok(solved)), Some(file)) = (self.preview.ready(), tabs.get(self.target.file))
        else {
            return Effect::ask(self);
        };
        let dungeon = file.new_level(solved.grid().clone());
        match self.placements[button] {
            GenerateInto::BlankLevel => {
                Effect::on(self.target, Edit::SetCells("Generate", dungeon.grid))
            }
            // In a pack that is full, it gets a tab instead.
            GenerateInto::NewLevel
                if file.check_room_for(std::slice::from_ref(&dungeon)).is_ok() =>
            {
                Effect::on(self.target, FileAction::AddLevel("Generate", Box::new(dungeon)))
            }
            GenerateInto::NewLevel | GenerateInto::NewTab => {
                let cells = NamedGrid { grid: &dungeon.grid, kinds: file.kinds() };
                let mut alone = cells.cut_out(dungeon.grid.size().region());
                alone.details.max_hp = solved.max_hp();
                NewTab::unsaved(alone.into())
            }
        }
    }
}

/// Gives each cell one of the kinds of its value at random, so that all of them turn up.
fn mix_kinds(grid: &mut Grid, kinds: &[Kind], seed: u64) {
    let shared = Kind::occupants(kinds).into_iter().filter(|it| it.rank > 0);
    let counts: HashMap<Cell, u64> = shared.map(|it| (it.cell, u64::from(it.rank) + 1)).collect();
    if !counts.is_empty() {
        grid.map_occupants(grid.size().region(), |pos, Occupant { cell, .. }| {
            let rank = counts.get(&cell).map_or(0, |count| random_at(seed, pos) % count);
            Occupant { cell, rank: rank as u16 }
        });
    }
}

impl DialogModel for GenerateDialog {
    fn target(&self) -> Option<Target> {
        Some(self.target)
    }

    fn set(&mut self, field: Field) {
        if let Field::Recipe(recipe) = field {
            self.recipe = recipe;
        } else if let Field::Text(values) = field {
            self.values = values;
        }
    }

    fn refresh(&mut self, tabs: &Tabs, host: &Host) {
        // A recipe may take many tries.
        let cost = self.recipe.size.cells().saturating_mul(1000);
        self.preview.refresh(self.full_recipe().ok(), cost, host, |recipe| {
            let kinds =
                tabs.get(self.target.file).map(|it| it.kinds().to_vec()).unwrap_or_default();
            move |progress: &Progress| {
                let mut grid = recipe.generate_with(progress)?;
                mix_kinds(&mut grid, &kinds, recipe.seed);
                Ok(Solved::with_max_hp(grid, recipe.max_hp))
            }
        });
    }

    fn is_working(&self) -> bool {
        self.preview.is_pending()
    }

    fn can_accept(&self, _: &Tabs) -> bool {
        self.preview.ready().is_some_and(Result::is_ok)
    }

    fn accept(self, tabs: &Tabs, _: &Host) -> Effect {
        self.place(0, tabs)
    }

    fn alternative(self, tabs: &Tabs) -> Effect {
        self.place(1, tabs)
    }
}
