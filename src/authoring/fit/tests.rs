//! Fitting, against a walk of every route.

use proptest::prelude::*;

use super::*;
use crate::authoring::Recipe;
use crate::dungeon::{Direction, Occupant, Size, TilesId};
use crate::testing::*;

const KINDS: [i64; 7] = [-9, -7, -5, -3, -1, 3, 6];

fn cells(values: &[i64]) -> Vec<Cell> {
    values.iter().map(|&value| Cell::clamped(value)).collect()
}

fn fit(moves: &str, hp: i64, gap: u32) -> Fit {
    let route = moves.chars().map(|letter| Direction::of_letter(letter).unwrap());
    let intent = Intent::new(route, Hp::clamped(hp), gap);
    Fit { intent, max_hp: None, locked: Locks::default(), region: None, values: None }
}

fn apply(fit: &Fit, grid: &Grid) -> Result<Grid, FitError> {
    fit.apply(grid, &Progress::default())
}

/// The moves of a route that the seed picks.
fn random_moves(size: Size, seed: u64) -> String {
    let mut moves = [vec!['R'; size.columns() - 1], vec!['D'; size.rows() - 1]].concat();
    let dice = random_grid(Size::clamped(1, moves.len()), (0, 99_999), 0, seed);
    for last in 1..moves.len() {
        moves.swap(last, dice.value(Pos::new(0, last)).unwrap() as usize % (last + 1));
    }
    moves.into_iter().collect()
}

fn grid_of_kinds(size: Size, seed: u64) -> Grid {
    let dice = random_grid(size, (0, KINDS.len() as i64), 0, seed);
    let kind = |pos| KINDS.get(dice.value(pos).unwrap() as usize);
    Grid::from_fn(size, |pos| Cell::clamped(kind(pos).copied().unwrap_or(0)))
}

/// Whether the intent holds, by walking every route. Only ties are left to the table.
fn holds(fit: &Fit, grid: &Grid) -> bool {
    let max_hp = fit.max_hp.unwrap_or(Hp::MAX);
    let meant = Route::from_moves(&fit.intent.route, grid.size()).unwrap();
    let (hp, gap) = (i64::from(fit.intent.hp), i64::from(fit.intent.gap));
    let is_stopped = |route: &Vec<Pos>| {
        route == meant.cells()
            || hp + gap == 1
            || !survives_under(grid, route, hp + gap - 1, max_hp)
    };
    Table::with_max_hp(grid, fit.max_hp).route().as_ref() == Some(&meant)
        && hp_for_under(grid, meant.cells(), max_hp) == Some(hp)
        && every_route(grid).iter().all(is_stopped)
}

/// The median of the changes, and the walls in all.
fn figures(cases: impl Iterator<Item = (Fit, Grid)>) -> (usize, usize) {
    let (mut changes, mut walls) = (Vec::new(), 0);
    for (fit, before) in cases {
        let after = apply(&fit, &before).unwrap();
        assert!(fit.review(&after).holds);
        changes.push(after.changed_cells(&before).count());
        walls += after.changed_cells(&before).filter(|&pos| after[pos].is_wall()).count();
    }
    changes.sort_unstable();
    (changes[changes.len() / 2], walls)
}

#[test]
fn random_routes_are_fitted_with_kinds_alone() {
    let size = Size::clamped(8, 10);
    let (median, walls) = figures((0..60).map(|seed| {
        let fit = fit(&random_moves(size, seed), 8 + seed as i64 % 13, 2);
        (Fit { values: Some(cells(&KINDS)), ..fit }, grid_of_kinds(size, seed))
    }));
    assert!(median <= 12 && walls == 0, "a median of {median} changes, and {walls} walls");
}

#[test]
fn a_level_that_one_monster_broke_takes_very_few_changes() {
    let broken = (0..).filter_map(|seed| {
        let recipe = Recipe::new(Size::clamped(10, 12), Hp::clamped(16), seed);
        let mut grid = Recipe { gap: 2, values: cells(&KINDS), ..recipe }.generate().ok()?;
        let fit = fit(&Table::new(&grid).route()?.to_string(), 16, 2);
        let new = Cell::clamped([-7, -6, -4][seed as usize % 3]);
        let change = |cell| if cell == Cell::clamped(-5) { new } else { cell };
        grid.map(grid.size().region(), change);
        let values = Some(cells(&KINDS).into_iter().map(change).collect());
        (!fit.review(&grid).holds).then_some((Fit { values, ..fit }, grid))
    });
    let (median, walls) = figures(broken.take(100));
    assert!(median <= 2 && walls == 0, "a median of {median} changes, and {walls} walls");
}

#[test]
fn the_knights_own_cell_is_left_for_last() {
    let (before, raise) = (grid("[[-1,-2,-1],[-9,-9,0]]"), fit("RRD", 7, 1));
    let after = apply(&raise, &before).unwrap();
    assert_eq!((after[Pos::START], after.changed_cells(&before).count()), (before[Pos::START], 1));

    let cornered = Fit { region: Some(Pos::START.into()), ..raise };
    let after = apply(&cornered, &before).unwrap();
    assert_eq!(after, grid("[[-3,-2,-1],[-9,-9,0]]"));
    assert_eq!(cornered.side_effects(&before, &after, None), ["changes the knight's own cell"]);
}

#[test]
fn one_cell_that_several_rivals_share_stops_them_all() {
    let before = grid("[[0,0,0,0,0],[0,0,0,0,null],[null,null,null,0,0]]");
    let open = grid("[[0,0,0,0,0],[0,0,0,0,0],[null,null,null,0,0]]");
    assert_eq!(apply(&fit("RRRRDD", 1, 1), &open).unwrap().changed_cells(&open).count(), 1);
    assert_eq!(apply(&fit("RRRRDD", 1, 1), &before).unwrap().changed_cells(&before).count(), 2);
}

#[test]
fn a_wall_is_added_only_when_no_kind_is_bad_enough() {
    let before = grid("[[0,0],[0,0]]");
    let with_gap = |gap| Fit { values: Some(cells(&[-3])), ..fit("RD", 1, gap) };
    assert_eq!(apply(&with_gap(3), &before), Ok(grid("[[0,0],[-3,0]]")));
    let walled = apply(&with_gap(4), &before).unwrap();
    assert_eq!(walled, grid("[[0,0],[null,0]]"));
    assert_eq!(with_gap(4).side_effects(&before, &walled, None), ["adds 1 wall"]);
}

#[test]
fn a_fall_in_foresight_is_named() {
    let (before, after) =
        (grid("[[0,1,-9],[0,-9,0],[0,0,0]]"), grid("[[0,-1,-9],[0,-9,0],[0,0,0]]"));
    let effects = fit("DDRR", 1, 1).side_effects(&before, &after, None);
    assert_eq!(effects, ["lowers the foresight from 2 to 1"]);
}

#[test]
fn what_cannot_be_met_is_explained() {
    let locked =
        |fit, row, column| Fit { locked: [Pos::new(row, column)].into_iter().collect(), ..fit };
    let refusal = |fit: Fit, json| apply(&fit, &grid(json)).unwrap_err();
    let blank = "[[0,0],[0,0]]";
    assert_eq!(refusal(fit("R", 1, 0), blank), FitError::NotARoute(Size::clamped(2, 2)));
    assert_eq!(
        refusal(locked(fit("R", 1, 0), 0, 1), "[[0,null]]"),
        FitError::Walled(Pos::new(0, 1))
    );
    let no_kinds = Fit { values: Some(Vec::new()), ..fit("RD", 1, 1) };
    assert_eq!(refusal(locked(no_kinds, 1, 0), blank), FitError::Rival(Pos::START));
    let error = refusal(Fit { values: Some(cells(&[-4, 8])), ..fit("RD", 8, 1) }, blank);
    assert_eq!(error.nearest_hp(), Some(Hp::clamped(9)));
    assert_eq!(
        error.to_string(),
        "the kinds can't make the route need 8 HP; the nearest is 9, or allow any values"
    );
}

#[test]
fn large_values_end_at_the_stated_limit() {
    let size = Size::clamped(8, 8);
    let values: Vec<i64> =
        (1..40).map(|number| (number * number * 7919 % 99_991 - 50_000) * 2).collect();
    let odd = Fit { values: Some(cells(&values)), ..fit(&random_moves(size, 1), 1000, 1) };
    let error = apply(&odd, &Grid::filled(size, Cell::ZERO)).unwrap_err();
    assert!(error.to_string().contains(&format!("{} million", route::MOST_TRIES / 1_000_000)));
    assert!(error.nearest_hp().is_some_and(|hp| hp.get() % 2 == 1));
}

#[test]
fn a_large_level_is_fitted_or_cancelled() {
    let size = Size::clamped(1000, 1000);
    let before = grid_of_kinds(size, 1);
    let fit = Fit { values: Some(cells(&KINDS)), ..fit(&random_moves(size, 1), 20, 2) };
    assert!(fit.review(&apply(&fit, &before).unwrap()).holds);
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(fit.apply(&before, &progress), Err(FitError::Cancelled));
}

/// A level with a fit for it: with and without a maximum, locks, a region and kinds.
fn cases(rows: usize, columns: usize) -> impl Strategy<Value = (Fit, Grid)> {
    let places = || (0..rows, 0..columns);
    (
        (1..=rows, 1..=columns, any::<u64>(), prop::sample::select(vec![0, 10])),
        (1..14i64, 0..4u32, prop::option::of(0..8i64)),
        prop::option::of(prop::collection::vec(-9..9i64, 1..4)),
        prop::collection::vec(places(), 0..4),
        prop::option::weighted(0.3, (places(), places())),
    )
        .prop_map(|((rows, columns, seed, walls), (hp, gap, room), values, locks, corners)| {
            let size = Size::clamped(rows, columns);
            let pos = |(row, column)| size.clamp(Pos::new(row, column));
            let fit = Fit {
                max_hp: room.map(|room| Hp::clamped(hp + room)),
                locked: locks.into_iter().map(pos).collect(),
                region: corners.map(|(a, b)| Region::spanning(pos(a), pos(b))),
                values: values.as_deref().map(cells),
                ..fit(&random_moves(size, seed), hp, gap)
            };
            (fit, random_grid(size, (-9, 6), walls, seed))
        })
}

fn is_free(fit: &Fit, pos: Pos) -> bool {
    !fit.locked.contains(pos) && fit.region.is_none_or(|region| region.contains(pos))
}

/// Every level that these values can make of the route's free cells, with the cell that
/// `beside` makes of each free cell beside it.
fn every_fit(
    fit: &Fit,
    values: &[Cell],
    beside: impl Fn(Cell) -> Cell,
    before: &Grid,
) -> Vec<Grid> {
    let route = Route::from_moves(&fit.intent.route, before.size()).unwrap();
    let mut grids = vec![before.clone()];
    for pos in before.size().region().positions().filter(|&pos| is_free(fit, pos)) {
        let on_route = [values, &[Cell::ZERO, before[pos]]].concat();
        let choices =
            if route.cells().contains(&pos) { on_route } else { vec![beside(before[pos])] };
        let with = |grid: &Grid, cell| {
            let mut grid = grid.clone();
            grid.set(pos, cell);
            grid
        };
        grids = grids.iter().flat_map(|it| choices.iter().map(|&cell| with(it, cell))).collect();
    }
    grids
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_result_keeps_every_promise((fit, mut before) in cases(4, 5)) {
        let size = before.size();
        before.map_occupants(size.region(), |_, old| Occupant { rank: 1, ..old });
        for pos in size.region().positions() {
            before.set_tiles(pos, TilesId(size.index(pos) as u16));
        }
        let Ok(after) = apply(&fit, &before) else {
            prop_assert!(fit.values.is_some() || fit.region.is_some() || !fit.locked.is_empty());
            return Ok(());
        };
        prop_assert!(holds(&fit, &after));
        for pos in size.region().positions() {
            prop_assert_eq!(after.tiles(pos), before.tiles(pos));
            prop_assert_eq!(after.occupant(pos) == before.occupant(pos), after[pos] == before[pos]);
        }
        for pos in after.changed_cells(&before) {
            prop_assert!(is_free(&fit, pos));
            let is_plain = [Cell::ZERO, Cell::WALL].contains(&after[pos]);
            prop_assert!(is_plain || fit.values.as_ref().is_none_or(|it| it.contains(&after[pos])));
            let mut without = after.clone();
            without.set(pos, before[pos]);
            prop_assert!(!holds(&fit, &without), "the change at {} is needless", pos);
        }
        prop_assert!(apply(&fit, &after).unwrap().is_identical(&after));
    }

    #[test]
    fn walls_and_the_knights_cell_are_last_resorts((fit, before) in cases(3, 3)) {
        let (Some(values), Ok(after)) = (&fit.values, apply(&fit, &before)) else { return Ok(()) };
        let spared = Fit { locked: fit.locked.iter().chain([Pos::START]).collect(), ..fit.clone() };
        let can_hold = |grids: Vec<Grid>| grids.iter().any(|grid| holds(&fit, grid));
        if after[Pos::START] != before[Pos::START] {
            prop_assert!(!can_hold(every_fit(&spared, values, |_| Cell::WALL, &before)));
        }
        if after.changed_cells(&before).any(|pos| after[pos].is_wall()) {
            let worst = |own| {
                let all = values.iter().copied().chain([Cell::ZERO, own]);
                all.min_by_key(|cell| cell.value()).unwrap()
            };
            prop_assert!(!can_hold(every_fit(&spared, values, worst, &before)));
        }
    }

    #[test]
    fn kinds_are_refused_only_when_no_choice_of_them_would_do((fit, before) in cases(3, 3)) {
        let (Some(values), Err(error)) = (&fit.values, apply(&fit, &before)) else { return Ok(()) };
        let grids = every_fit(&fit, values, |_| Cell::WALL, &before);
        prop_assert!(!grids.iter().any(|grid| holds(&fit, grid)), "{}", error);
        if let Some(nearest) = error.nearest_hp() {
            let route = Route::from_moves(&fit.intent.route, before.size()).unwrap();
            let open = grids.iter().filter(|it| route.cells().iter().all(|&pos| !it[pos].is_wall()));
            let needs = open.filter_map(|it| hp_for_under(it, route.cells(), fit.max_hp.unwrap_or(Hp::MAX)));
            let best = needs.min_by_key(|&need| (need.abs_diff(fit.intent.hp.into()), need));
            prop_assert_eq!(best, Some(nearest.into()));
        }
    }
}
