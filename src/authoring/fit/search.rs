//! Trying several choices of the route's values, and keeping the cheapest results.

use super::FitError;
use super::palette::CHANGE;
use super::problem::Problem;
use super::reach::Reach;
use super::rivals::Rivals;
use super::route::{Breadth, RouteSearch};
use crate::dungeon::{Cell, Grid, Pos};

/// The search at first, then to avoid a wall, and last to find anything at all.
const ROUNDS: [Breadth; 3] = [
    Breadth { in_all: 32, alike: 4 },
    Breadth { in_all: 256, alike: 16 },
    Breadth { in_all: 2048, alike: 32 },
];
/// How many results are polished.
const FINALISTS: usize = 6;
/// How many cells the drafts of one stage may have in all, so a large level gets only a few.
const MOST_CELLS: usize = 3_000_000;

/// What a result costs. One wall more outweighs any price.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    walls: usize,
    price: i64,
}

/// A level in which the intent holds.
struct Fitted {
    grid: Grid,
    cost: Cost,
    /// The changed cells of the route.
    on_route: Vec<Pos>,
    /// How many other cells have changed.
    beside_route: usize,
}

impl Fitted {
    fn new(problem: &Problem<'_>, grid: Grid) -> Self {
        let (mut cost, mut on_route, mut beside_route) = (Cost::default(), Vec::new(), 0);
        for pos in grid.changed_cells(problem.grid) {
            match grid.value(pos) {
                Some(value) => cost.price += problem.palette.price(value.into()),
                None => cost.walls += 1,
            }
            if problem.is_on_route(pos) {
                on_route.push(pos);
            } else {
                beside_route += 1;
            }
        }
        Self { grid, cost, on_route, beside_route }
    }

    /// Stops the rivals of the route in `draft`.
    fn from_draft(problem: &Problem<'_>, draft: &Grid) -> Result<Self, FitError> {
        let first = Self::new(problem, Rivals::new(problem, draft)?.stop()?);
        if first.beside_route < 2 {
            return Ok(first);
        }
        // An early change may be needless, now that the later ones are known.
        Ok(Self::new(problem, Rivals::new(problem, &first.grid)?.stop()?))
    }
}

/// The cheapest results that were found, which all cost the same.
pub(super) fn cheapest(problem: &Problem<'_>) -> Result<Vec<Grid>, FitError> {
    let most_drafts = (MOST_CELLS / problem.grid.size().cells()).max(1);
    let mut finalists = finalists(problem, most_drafts)?;
    let mut polisher = Polisher { problem, drafts_left: most_drafts };
    for fitted in &mut finalists {
        while polisher.restore_route_cells(fitted)? || polisher.merge_changes(fitted)? {}
    }
    let least = finalists.iter().map(|fitted| fitted.cost).min();
    finalists.retain(|fitted| Some(fitted.cost) == least);
    Ok(finalists.into_iter().map(|fitted| fitted.grid).collect())
}

/// The best results for the choices of the route's values, the cheapest first.
fn finalists(problem: &Problem<'_>, most_drafts: usize) -> Result<Vec<Fitted>, FitError> {
    let reach = Reach::along(problem)?;
    if !reach[0].contains(problem.hp) {
        return Err(reach[0].explain_miss(problem));
    }
    let search = RouteSearch::new(problem, &reach)?;
    let mut finalists = Vec::<Fitted>::new();
    let mut refusal = None;
    for (round, breadth) in ROUNDS.into_iter().enumerate() {
        let in_all = breadth.in_all.min(search.widest());
        let mut choices = search.choices(Breadth { in_all, ..breadth }, most_drafts)?;
        if round == 0 {
            let mut obvious = obvious_choices(problem, most_drafts);
            obvious.retain(|cells| !choices.contains(cells));
            choices.append(&mut obvious);
        }
        for (index, cells) in choices.iter().enumerate() {
            problem.progress.report(index, choices.len())?;
            let (draft, price) = draft_with(problem, cells);
            if finalists.first().is_some_and(|best| best.cost < Cost { walls: 0, price }) {
                continue;
            }
            match Fitted::from_draft(problem, &draft) {
                Ok(fitted) => finalists.push(fitted),
                Err(error @ FitError::Rival(_)) => refusal = refusal.or(Some(error)),
                Err(error) => return Err(error),
            }
            finalists.sort_by_key(|fitted| fitted.cost);
            finalists.truncate(FINALISTS);
        }
        let is_settled = finalists.first().is_some_and(|best| best.cost.walls == 0 || round > 0);
        if is_settled || in_all == search.widest() {
            break;
        }
    }
    if finalists.is_empty() {
        return Err(refusal.unwrap_or_else(|| reach[0].explain_miss(problem)));
    }
    Ok(finalists)
}

/// The route as it is, or else with one cell of another kind, wherever it then needs its HP. The
/// search's guesses can hide these. It gives at most `count`.
fn obvious_choices(problem: &Problem<'_>, count: usize) -> Vec<Vec<Cell>> {
    let present = problem.cells_along(problem.grid);
    if problem.needs_its_hp(&present) {
        return vec![present];
    }
    let values = problem.palette.values().unwrap_or_default();
    if present.len().pow(2).saturating_mul(values.len()) > MOST_CELLS {
        return Vec::new();
    }
    let (mut choices, mut cells) = (Vec::new(), present.clone());
    for (index, &pos) in problem.route.cells().iter().enumerate() {
        for &value in values {
            cells[index] = Cell::clamped(value);
            if choices.len() < count && problem.is_free(pos) && problem.needs_its_hp(&cells) {
                choices.push(cells.clone());
            }
        }
        cells[index] = present[index];
    }
    choices
}

/// The level with these cells along the route, and the price of that.
fn draft_with(problem: &Problem<'_>, cells: &[Cell]) -> (Grid, i64) {
    let (mut draft, mut price) = (problem.grid.clone(), 0);
    for (&pos, &cell) in problem.route.cells().iter().zip(cells) {
        if draft[pos] != cell {
            draft.set(pos, cell);
            price += cell.value().map_or(CHANGE, |value| problem.palette.price(value.into()));
        }
    }
    (draft, price)
}

/// Makes results cheaper by small steps. Each step returns whether it helped.
struct Polisher<'a> {
    problem: &'a Problem<'a>,
    drafts_left: usize,
}

impl Polisher<'_> {
    /// Puts cells of the route back as they were.
    fn restore_route_cells(&mut self, fitted: &mut Fitted) -> Result<bool, FitError> {
        let problem = self.problem;
        let mut has_helped = false;
        for pos in fitted.on_route.clone() {
            if self.drafts_left == 0 {
                break;
            }
            problem.progress.check()?;
            let mut draft = fitted.grid.clone();
            draft.set(pos, problem.grid[pos]);
            if problem.needs_its_hp(&problem.cells_along(&draft)) {
                has_helped |= self.try_draft(&draft, fitted)?;
            }
        }
        Ok(has_helped)
    }

    /// Worsens a cell that several rivals share, in place of a cell for each.
    fn merge_changes(&mut self, fitted: &mut Fitted) -> Result<bool, FitError> {
        let problem = self.problem;
        if fitted.beside_route < 2 || self.drafts_left == 0 {
            return Ok(false);
        }
        let (route_only, _) = draft_with(problem, &problem.cells_along(&fitted.grid));
        let mut has_helped = false;
        for pos in Rivals::new(problem, &route_only)?.winning_cells()? {
            let worst = problem.worst(pos);
            if self.drafts_left > 0 && worst.value() < fitted.grid.value(pos) {
                let mut draft = fitted.grid.clone();
                draft.set(pos, worst);
                has_helped |= self.try_draft(&draft, fitted)?;
            }
        }
        Ok(has_helped)
    }

    /// Replaces `fitted` with the result of `draft`, if that is cheaper.
    fn try_draft(&mut self, draft: &Grid, fitted: &mut Fitted) -> Result<bool, FitError> {
        self.drafts_left -= 1;
        match Fitted::from_draft(self.problem, draft) {
            Ok(other) if other.cost < fitted.cost => {
                *fitted = other;
                Ok(true)
            }
            Ok(_) | Err(FitError::Rival(_)) => Ok(false),
            Err(error) => Err(error),
        }
    }
}
