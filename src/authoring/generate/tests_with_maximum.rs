//! Generating under a maximum HP, against a walk of every route.

use proptest::prelude::*;

use super::*;
use crate::testing::*;

fn recipe(rows: usize, columns: usize, hp: i64, max_hp: i64, seed: u64) -> Recipe {
    let plain = Recipe::new(Size::clamped(rows, columns), Hp::clamped(hp), seed);
    Recipe { max_hp: Some(Hp::clamped(max_hp)), ..plain }
}

fn cells(values: &[i64]) -> Vec<Cell> {
    values.iter().map(|&value| Cell::clamped(value)).collect()
}

#[track_caller]
fn assert_promises_hold(recipe: &Recipe, grid: &Grid) {
    let (hp, max_hp) = (i64::from(recipe.hp), recipe.max_hp.unwrap());
    let costs = route_costs_under(grid, max_hp);
    assert_eq!(costs[0], hp);
    let gap = i64::from(recipe.gap.max(recipe.unique.into()));
    assert!(costs.get(1).is_none_or(|second| second - hp >= gap));
    let greedy = greedy_walk(grid);
    let arrives = greedy.last() == Some(&grid.size().goal());
    assert!(!(recipe.tricky && arrives && survives_under(grid, &greedy, hp, max_hp)));
    let (walls, others): (Vec<Cell>, _) = grid.rows().flatten().partition(|cell| cell.is_wall());
    assert_eq!(walls.len(), recipe.walls_at(recipe.wall_percent));
    assert!(recipe.values.is_empty() || others.iter().all(|cell| recipe.values.contains(cell)));
}

/// Whether some `length` of the `values`, in a row, need exactly `hp` under the maximum.
fn some_route_needs(values: &[i64], length: usize, hp: i64, max_hp: i64) -> bool {
    // The HP of a knight who starts with `hp`, and of one who starts with 1 less, or 0 once he's dead.
    let mut pairs = BTreeSet::from([[hp, hp - 1]]);
    for _ in 0..length {
        let enter = |hp: i64, value: i64| if hp > 0 { (hp + value).clamp(0, max_hp) } else { 0 };
        let next =
            |pair: [i64; 2]| values.iter().map(move |&value| pair.map(|hp| enter(hp, value)));
        pairs = pairs.into_iter().flat_map(next).collect();
    }
    pairs.iter().any(|&[enough, less]| enough > 0 && less == 0)
}

#[test]
fn what_the_maximum_forbids_is_explained() {
    let refusal = |recipe: Recipe| recipe.generate().unwrap_err().to_string();
    assert_eq!(refusal(recipe(3, 3, 8, 7, 1)), "a dungeon can't need 8 HP when the maximum is 7");
    let deadly = Recipe { values: cells(&[-9, 2]), ..recipe(3, 3, 4, 7, 1) };
    assert!(refusal(deadly).contains("under a maximum of 7 HP"));
}

#[test]
fn large_recipes_are_met() {
    for (rows, columns, hp, max_hp, values) in [
        (40, 40, 1, 1, &[][..]),
        (40, 40, 3, 5, &[]),
        (100, 100, 20, 20, &[]),
        (2, 900, 40, 45, &[]),
        (40, 40, 900_000, 900_000, &[]),
        (60, 60, 12, 20, &[-7, -3, 0, 4]),
        (60, 60, 300, 300, &[-100, -37, 25]),
    ] {
        let plain = recipe(rows, columns, hp, max_hp, 1);
        let recipe =
            Recipe { wall_percent: 10, tricky: true, gap: 2, values: cells(values), ..plain };
        let grid = recipe.generate().unwrap_or_else(|cause| panic!("{recipe:?}: {cause}"));
        let table = Table::with_max_hp(&grid, recipe.max_hp);
        assert_eq!(
            hp_for_under(&grid, table.route().unwrap().cells(), Hp::clamped(max_hp)),
            Some(hp)
        );
        assert!(crate::Survival::new(&grid, &table, Hp::clamped(hp + 1)).is_unique());
    }
}

#[test]
fn listed_values_serve_whenever_a_route_can_be_made_of_them() {
    let lists =
        [&[-9, -4, -1, 0, 2, 5][..], &[-8, -5, -3, 1, 4], &[-7, 4], &[-5, -2, 9], &[-3, 10]];
    let (mut routes, mut puzzles) = (0, 0);
    for seed in 0..200 {
        let (values, max_hp) = (lists[seed % 5], 4 + seed as i64 % 17);
        let hp = 1 + seed as i64 * 7 / 3 % max_hp;
        let plain =
            Recipe { values: cells(values), ..recipe(4 + seed % 2, 6, hp, max_hp, seed as u64) };
        if !some_route_needs(values, plain.size.route_length(), hp, max_hp) {
            continue;
        }
        assert_promises_hold(&plain, &plain.generate().unwrap());
        routes += 1;
        // A route is no proof that a puzzle can be made of them too, but one nearly always can.
        let puzzle = Recipe { unique: true, tricky: true, ..plain };
        if let Ok(grid) = puzzle.generate() {
            assert_promises_hold(&puzzle, &grid);
            puzzles += 1;
        }
    }
    assert!(routes > 140 && puzzles * 100 >= routes * 95, "{puzzles} of {routes}");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_hp_up_to_the_maximum_is_generated_with_every_promise(
        (rows, columns) in (3..6usize, 3..6usize),
        hp in prop_oneof![3 => 1..30i64, 1 => 1..200_000i64],
        (room, gap, walls) in (0..8i64, prop_oneof![0..6u32, Just(u32::MAX)], 0..25u8),
        (seed, unique, tricky) in any::<(u64, bool, bool)>(),
    ) {
        let recipe = Recipe { gap, unique, tricky, wall_percent: walls, ..recipe(rows, columns, hp, hp + room, seed) };
        assert_promises_hold(&recipe, &recipe.generate().unwrap());
    }
}
