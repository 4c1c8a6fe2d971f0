//! Generating a dungeon, which is shown before it is taken.

use std::collections::{BTreeSet, HashMap};

use super::{DialogModel, Field};
use crate::authoring::{GenerateError, Recipe};
use crate::dungeon::{Cell, Details, Dungeon, Grid, Hp, Intent, Kind, NamedGrid, Occupant, Size};
use crate::editor::effect::Effect;
use crate::editor::jobs::{Cache, SLOW};
use crate::editor::level::{Edit, random_at};
use crate::editor::tabs::{NewTab, Tabs};
use crate::editor::{FileAction, Host, OpenFile, Target};
use crate::format::text::parse_typed;
use crate::progress::Progress;
use crate::solver::{Foresight, Solved, Verdict};
use crate::storage::settings::{GenerateSettings, Setting, Settings};

/// The dialog that makes a dungeon from a recipe.
pub struct GenerateDialog {
    target: Target,
    /// The recipe without its values.
    pub recipe: Recipe,
    /// The list of values, as it was typed.
    pub values: String,
    /// Where the main button puts the dungeon, and where the second one does.
    pub placements: [GenerateInto; 2],
    /// The values of the file's kinds and the bare floor, as a list. It is empty if there are no kinds.
    pub values_of_kinds: String,
    pub preview: Cache<Recipe, Result<Generated, GenerateError>>,
}

/// A dungeon that a recipe has given.
pub struct Generated {
    pub solved: Solved,
    pub foresight: Option<Foresight>,
    /// Its solution, if it has only one.
    intent: Option<Intent>,
}

impl Generated {
    fn new(recipe: &Recipe, kinds: &[Kind], progress: &Progress) -> Result<Self, GenerateError> {
        let mut grid = recipe.generate_with(progress)?;
        mix_kinds(&mut grid, kinds, recipe.seed);
        let solved = Solved::with_max_hp(grid, recipe.max_hp);
        let (grid, table) = (solved.grid(), solved.table());
        let unique = Verdict::new(grid, table, None).filter(Verdict::is_unique);
        let foresight = Foresight::of(grid, table, None);
        let intent = unique.map(|it| Intent {
            foresight: foresight.map(Foresight::number),
            ..Intent::new(it.route.moves(), recipe.hp, recipe.gap.max(1))
        });
        Ok(Self { foresight, intent, solved })
    }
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
    pub(in crate::editor) fn new(file: &OpenFile, settings: &Settings, host: &Host) -> Self {
        let grid = file.level().grid();
        let size = grid.size();
        let is_blank =
            !host.is_slow(size.cells()) && grid.rows().flatten().all(|&cell| cell == Cell::ZERO);
        let last = settings.generate.as_ref();
        let mut recipe = last.map_or_else(|| first_recipe(size), remembered_recipe);
        if is_blank {
            // It has just been given the size that the user wants.
            recipe.size = size;
        }
        let rules = file.level().document().table().rules();
        recipe.hp = rules.start(recipe.hp);
        recipe.max_hp = rules.max_hp;

        let named = cells_of_kinds(file.kinds());
        let values_of_kinds = named.iter().map(Cell::to_string).collect::<Vec<_>>().join(", ");
        // A list from another file must not put nameless cells into this one.
        let suits_file = |typed: &str| {
            let are_named = |cells: Vec<Cell>| cells.iter().all(|cell| named.contains(cell));
            !typed.is_empty() && (named.is_empty() || parse_values(typed).is_ok_and(are_named))
        };
        let values = match last {
            Some(last) if suits_file(&last.values) => last.values.clone(),
            _ => values_of_kinds.clone(),
        };
        let placements = match file.pack() {
            Some(_) if is_blank => [GenerateInto::BlankLevel, GenerateInto::NewTab],
            Some(_) if file.built_in().is_none() => [GenerateInto::NewLevel, GenerateInto::NewTab],
            _ => [GenerateInto::NewTab, GenerateInto::NewLevel],
        };
        Self {
            target: file.target(),
            recipe,
            values,
            placements,
            values_of_kinds,
            preview: Cache::default(),
        }
    }

    /// The recipe with its values, or why they can't be read.
    pub fn full_recipe(&self) -> Result<Recipe, String> {
        // A foresight settles whether greedy play dies.
        let tricky = self.recipe.tricky && self.recipe.foresight.is_none();
        Ok(Recipe { values: parse_values(&self.values)?, tricky, ..self.recipe.clone() })
    }

    /// What the dialog is to start with next time: the same, with the next seed.
    fn next_settings(&self) -> GenerateSettings {
        let Recipe {
            size, hp, gap, wall_percent, seed, unique, tricky, foresight, deceptive, ..
        } = self.recipe;
        let typed = if self.values == self.values_of_kinds { "" } else { self.values.trim() };
        GenerateSettings {
            rows: size.rows(),
            columns: size.columns(),
            hp: hp.get(),
            gap,
            wall_percent,
            seed: seed.wrapping_add(1),
            unique,
            tricky,
            foresight,
            deceptive,
            values: typed.into(),
        }
    }

    /// Puts the dungeon where button number `button` says. With none to put, the dialog stays.
    fn place(self, button: usize, tabs: &Tabs) -> Effect {
        let (Some(Ok(made)), Some((file, level))) = (self.preview.ready(), tabs.find(self.target))
        else {
            return Effect::ask(self);
        };
        let mut dungeon = file.new_level(made.solved.grid().clone());
        dungeon.details.intent.clone_from(&made.intent);
        let placed = match self.placements[button] {
            GenerateInto::BlankLevel => {
                let details = level.document().details().clone();
                let details = Details { intent: made.intent.clone().or(details.intent), ..details };
                let filled = Box::new(Dungeon::new(dungeon.grid, details));
                Effect::on(self.target, Edit::SetDungeon("Generate", filled))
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
                alone.details.max_hp = made.solved.max_hp();
                NewTab::unsaved(alone.into())
            }
        };
        placed.and(Setting::Generate(self.next_settings()))
    }
}

/// The recipe that is offered until the dialog has been used.
fn first_recipe(size: Size) -> Recipe {
    let plain = Recipe::new(size, Hp::clamped(15), 1);
    if size.rows().min(size.columns()) < 3 {
        return plain;
    }
    Recipe { wall_percent: 10, unique: true, tricky: true, ..plain }
}

fn remembered_recipe(last: &GenerateSettings) -> Recipe {
    let size = Size::clamped(last.rows, last.columns);
    Recipe {
        gap: last.gap,
        wall_percent: last.wall_percent,
        unique: last.unique,
        tricky: last.tricky,
        foresight: last.foresight,
        deceptive: last.deceptive,
        ..Recipe::new(size, Hp::clamped(last.hp.into()), last.seed)
    }
}

fn parse_values(list: &str) -> Result<Vec<Cell>, String> {
    list.split([',', ';', ' ']).filter(|entry| !entry.is_empty()).map(parse_typed).collect()
}

/// The values of `kinds` and the bare floor, in ascending order, or with no kinds none.
fn cells_of_kinds(kinds: &[Kind]) -> Vec<Cell> {
    let mut values: BTreeSet<i32> = kinds.iter().filter_map(|kind| kind.cell.value()).collect();
    if !values.is_empty() {
        values.insert(0);
    }
    values.into_iter().map(|value| Cell::clamped(value.into())).collect()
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
        // A recipe may take many tries, and one that asks for a difficulty many more.
        let climbs = self.recipe.foresight.is_some() || self.recipe.deceptive;
        let cost = if climbs { SLOW } else { self.recipe.size.cells().saturating_mul(1000) };
        self.preview.refresh(self.full_recipe().ok(), cost, host, |recipe| {
            let kinds =
                tabs.get(self.target.file).map(|it| it.kinds().to_vec()).unwrap_or_default();
            move |progress: &Progress| Generated::new(&recipe, &kinds, progress)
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
