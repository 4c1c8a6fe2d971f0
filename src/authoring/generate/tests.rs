use proptest::prelude::*;

use super::*;
use crate::format::snippet::{JSON_LINE, values};
use crate::testing::*;

fn recipe(rows: usize, columns: usize, hp: i64, wall_percent: u8, seed: u64) -> Recipe {
    let plain = Recipe::new(Size::clamped(rows, columns), Hp::clamped(hp), seed);
    Recipe { wall_percent, unique: true, tricky: true, ..plain }
}

fn made(recipe: Recipe) -> Result<Grid, GenerateError> {
    recipe.generate()
}

#[test]
fn seeds_keep_their_dungeons() {
    let plain = Recipe { unique: false, tricky: false, ..recipe(2, 5, 1000, 0, u64::MAX) };
    let made =
        [recipe(4, 4, 10, 0, 1), recipe(5, 6, 25, 20, 2026), plain, recipe(3, 342, 30, 5, 7)]
            .map(|recipe| JSON_LINE.text(values(&made(recipe).unwrap())));
    assert_eq!(made.join("\n"), include_str!("../../../tests/fixtures/seeds.txt").trim_end());
}

#[test]
fn impossible_recipes_are_explained() {
    assert!(matches!(made(recipe(3, 3, 500_002, 0, 1)), Err(GenerateError::TooMuchHp(_, 500_001))));
    assert!(matches!(made(recipe(3, 3, 5, 60, 1)), Err(GenerateError::TooManyWalls(_, 49))));
    assert_eq!(made(recipe(1, 9, 5, 0, 1)), Err(GenerateError::NoRoomForTrap));
    assert_eq!(made(recipe(2, 2, 5, 0, 1)), Err(GenerateError::NoRoomForTrap));
    assert!(matches!(made(recipe(2, 3, 400_001, 0, 1)), Err(GenerateError::NotFound(_))));
}

#[test]
fn the_extremes_of_hp_can_be_had() {
    for (rows, columns, hp) in
        [(1, 1, 1), (1, 1, 100_001), (4, 4, 700_001), (4, 4, 700_000), (1, 300, 7)]
    {
        let grid = made(Recipe { unique: false, tricky: false, ..recipe(rows, columns, hp, 0, 3) })
            .unwrap();
        assert_eq!(min_hp_by_walking(&grid), Some(hp));
    }
}

#[test]
fn the_route_looks_like_the_rest() {
    let (mut on_route, mut elsewhere) = (Vec::new(), Vec::new());
    for seed in 0..10 {
        let grid = made(recipe(30, 30, 20, 10, seed)).unwrap();
        let route = Table::new(&grid).route().unwrap();
        for pos in grid.size().region().positions() {
            if route.cells().contains(&pos) { &mut on_route } else { &mut elsewhere }
                .extend(grid.value(pos).map(f64::from));
        }
    }
    let moment = |values: &[f64], power| {
        values.iter().map(|value| value.powi(power)).sum::<f64>() / values.len() as f64
    };
    let deviation = moment(&elsewhere, 2).sqrt();
    assert!((moment(&on_route, 1) - moment(&elsewhere, 1)).abs() < 0.15 * deviation);
    assert!((moment(&on_route, 2).sqrt() - deviation).abs() < 0.15 * deviation);
}

#[test]
fn no_band_marks_the_route_of_a_large_dungeon() {
    let grid = made(recipe(100, 100, 20, 10, 1)).unwrap();
    let route = Table::new(&grid).route().unwrap();
    let mean_at = |distances: std::ops::Range<usize>| {
        let is_there = |pos: &crate::Pos| {
            distances.contains(&pos.row.abs_diff(route.cells()[pos.moves()].row))
        };
        let values: Vec<_> = grid
            .size()
            .region()
            .positions()
            .filter(is_there)
            .filter_map(|pos| grid.value(pos))
            .collect();
        f64::from(values.iter().sum::<i32>()) / values.len() as f64
    };
    assert!((mean_at(1..6) - mean_at(15..100)).abs() < 1.0);
}

#[test]
fn large_recipes_are_met_at_the_extremes() {
    for (rows, columns, hp, walls) in [
        (40, 40, 1, 0),
        (40, 40, 7_000_000, 30),
        (40, 40, 900_000, 0),
        (33, 90, 15, 90),
        (2, 900, 40, 10),
    ] {
        for seed in 0..3 {
            assert_eq!(
                made(recipe(rows, columns, hp, walls, seed)).err(),
                None,
                "{rows} × {columns}, {hp} HP"
            );
        }
    }
    for (rows, columns, hp) in [(40, 40, 7_900_001), (40, 40, 7_900_000), (1, 2000, 3)] {
        assert_eq!(
            made(Recipe { unique: false, tricky: false, ..recipe(rows, columns, hp, 0, 1) }).err(),
            None,
            "{hp} HP"
        );
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_promise_holds_on_a_walk_of_every_route(
        (rows, columns) in (3..6usize, 3..6usize),
        hp in prop_oneof![1..30i64, 1..200_000i64],
        walls in 0..25u8,
        (seed, unique, tricky) in any::<(u64, bool, bool)>(),
    ) {
        let grid =
            made(Recipe { unique, tricky, ..recipe(rows, columns, hp, walls, seed) }).unwrap();
        prop_assert_eq!(min_hp_by_walking(&grid), Some(hp));
        prop_assert!(!unique || surviving_routes(&grid, hp).len() == 1);
        prop_assert!(!tricky || Greedy::play(&grid, Rules::CLASSIC, Hp::clamped(hp)) != Greedy::Survives);
        let share = grid.rows().flatten().filter(|cell| cell.is_wall()).count() as f64;
        prop_assert!((share - (rows * columns) as f64 * f64::from(walls) / 100.0).abs() <= 0.5);
    }
}

#[test]
fn a_dungeon_that_chance_does_not_find_is_built() {
    for (side, hp, gap) in
        [(400, 10_000_000, 1), (60, 3_000_000, 500), (40, 7_900_000, 1), (4, 699_991, 10)]
    {
        let grid = made(Recipe { tricky: false, gap, ..recipe(side, side, hp, 0, 1) }).unwrap();
        let verdict = Verdict::new(&grid, &Table::new(&grid), None).unwrap();
        assert!(i64::from(verdict.start) == hp && verdict.has_gap(gap), "{side}, {hp}");
    }
}

#[test]
fn listed_values_serve_at_any_size_or_are_refused_with_the_reason() {
    let listed = |side, hp, values: &[i64]| {
        let values = values.iter().map(|&value| Cell::clamped(value)).collect();
        made(Recipe { values, gap: 2, ..recipe(side, side, hp, 10, 1) })
    };
    for values in [&[-7, -3, 0, 4][..], &[-100, -37, 25], &[-3, -1]] {
        let grid = listed(100, 300, values).unwrap();
        assert!(
            grid.rows()
                .flatten()
                .filter_map(|cell| cell.value())
                .all(|it| values.contains(&it.into()))
        );
    }
    assert_eq!(listed(5, 10, &[-4, 2]), Err(GenerateError::ValuesMissHp(Hp::clamped(10))));
    assert_eq!(listed(5, 11, &[-1, 2]), Err(GenerateError::ValuesMissHp(Hp::clamped(11))));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_gap_and_a_list_of_values_hold_on_a_walk_of_every_route(
        (rows, columns) in (3..6usize, 4..6usize),
        (hp, gap, walls, seed) in (1..20i64, 0..6u32, 0..20u8, any::<u64>()),
        values in prop::sample::select(vec![&[][..], &[-9, -4, -1, 0, 2, 5], &[-8, -5, -3, 1, 4]]),
    ) {
        let values: Vec<Cell> = values.iter().map(|&value| Cell::clamped(value)).collect();
        let plain = Recipe { unique: false, tricky: false, ..recipe(rows, columns, hp, walls, seed) };
        let grid = made(Recipe { gap, values: values.clone(), ..plain }).unwrap();
        let costs = route_costs(&grid);
        prop_assert!(costs[0] == hp && costs.get(1).is_none_or(|second| second - hp >= gap.into()));
        prop_assert!(values.is_empty() || grid.rows().flatten().all(|cell| cell.is_wall() || values.contains(cell)));
    }
}
