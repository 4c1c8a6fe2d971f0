use proptest::prelude::*;

use super::*;
use crate::format::snippet::{JSON_LINE, values};
use crate::testing::*;

/// The values of a designer's few kinds.
const KINDS: &[i64] = &[-9, -7, -5, -3, -1, 0, 6, 12];

fn cells(values: &[i64]) -> Vec<Cell> {
    values.iter().map(|&value| Cell::clamped(value)).collect()
}

/// A unique and deceptive dungeon that needs 15 HP.
fn recipe(rows: usize, columns: usize, foresight: u8, seed: u64) -> Recipe {
    let plain = Recipe::new(Size::clamped(rows, columns), Hp::clamped(15), seed);
    Recipe { unique: true, deceptive: true, foresight: Some(foresight), ..plain }
}

#[test]
fn seeds_keep_their_dungeons() {
    let recipes = [
        recipe(6, 6, 5, 1),
        Recipe { foresight: None, wall_percent: 10, ..recipe(4, 5, 0, 2) },
        Recipe { deceptive: false, values: cells(KINDS), gap: 2, ..recipe(5, 7, 3, 3) },
        Recipe { max_hp: Some(Hp::clamped(18)), ..recipe(5, 5, 4, u64::MAX) },
        recipe(12, 22, 6, 5),
    ];
    let made = recipes.map(|recipe| JSON_LINE.text(values(&recipe.generate().unwrap())));
    let released = include_str!("../../../tests/fixtures/seeds-of-difficulty.txt");
    assert_eq!(made.join("\n"), released.trim_end());
}

#[test]
fn a_few_kinds_give_every_foresight_of_a_campaign() {
    for (rows, columns) in [(5, 7), (10, 12)] {
        for moves in 1..=8 {
            let plain = recipe(rows, columns, moves, 1);
            let grid =
                Recipe { values: cells(KINDS), wall_percent: 10, ..plain }.generate().unwrap();
            assert_eq!(foresight_by_trying(&grid, 15, Hp::MAX), Some(moves.into()));
        }
    }
}

#[test]
fn a_large_dungeon_can_have_a_low_foresight() {
    for deceptive in [false, true] {
        let grid =
            Recipe { wall_percent: 10, deceptive, ..recipe(60, 60, 3, 1) }.generate().unwrap();
        assert_eq!(foresight_by_trying(&grid, 15, Hp::MAX), Some(3));
    }
}

#[test]
fn no_band_marks_the_route() {
    for listed in [&[], KINDS] {
        let (mut near, mut far) = (Vec::new(), Vec::new());
        for seed in 0..8 {
            let grid =
                Recipe { values: cells(listed), ..recipe(8, 10, 4, seed) }.generate().unwrap();
            let route = Table::new(&grid).route().unwrap();
            for pos in grid.size().region().positions() {
                match pos.row.abs_diff(route.cells()[pos.moves()].row) {
                    0 => {}
                    1 => near.extend(grid.value(pos)),
                    _ => far.extend(grid.value(pos)),
                }
            }
        }
        let mean = |values: &[i32]| f64::from(values.iter().sum::<i32>()) / values.len() as f64;
        assert!((mean(&near) - mean(&far)).abs() < 1.0, "{listed:?}");
    }
}

#[test]
fn a_wish_that_can_not_be_met_is_named() {
    use GenerateError::*;
    let lure = |recipe| Recipe { foresight: None, ..recipe };
    for (recipe, error) in [
        (recipe(4, 4, 6, 1), ForesightOutOfRange(Size::clamped(4, 4), 5)),
        (recipe(4, 4, 0, 1), ForesightOutOfRange(Size::clamped(4, 4), 5)),
        (recipe(9, 9, 13, 1), ForesightOutOfRange(Size::clamped(9, 9), 12)),
        (recipe(1, 9, 2, 1), ForesightOutOfRange(Size::clamped(1, 9), 1)),
        (Recipe { tricky: true, ..recipe(4, 4, 1, 1) }, TrickyNeedsForesight),
        (lure(recipe(2, 2, 0, 1)), NoRoomForLure),
        (Recipe { values: cells(&[-3, -1, 0]), ..recipe(4, 4, 2, 1) }, NoValuesForLure),
        (recipe(2, 3, 2, 1), DeceptiveNotFound),
        (
            Recipe { values: cells(&[-2]), unique: false, deceptive: false, ..recipe(4, 4, 2, 1) },
            ForesightNotFound(2),
        ),
    ] {
        assert_eq!(recipe.generate(), Err(error));
    }
}

#[test]
fn a_dungeon_that_can_not_be_unique_can_still_have_a_foresight() {
    let plain = Recipe { unique: false, deceptive: false, ..recipe(4, 4, 1, 1) };
    assert!(Recipe { values: cells(&[-2]), ..plain.clone() }.generate().is_ok());
    assert!(Recipe { size: Size::clamped(1, 1), ..plain }.generate().is_ok());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_promise_holds_on_a_walk_of_every_route(
        (rows, columns, hp) in (5..7usize, 5..7usize, 6..20i64),
        (foresight, gap, wall_percent) in (prop::option::of(1..6u8), 0..4u32, 0..15u8),
        (seed, deceptive, tricky, is_listed) in any::<(u64, bool, bool, bool)>(),
        headroom in prop::option::of(4..15i64),
    ) {
        let recipe = Recipe {
            hp: Hp::clamped(hp),
            max_hp: headroom.map(|headroom| Hp::clamped(hp + headroom)),
            deceptive: deceptive || foresight.is_none(),
            tricky: tricky && foresight != Some(1),
            values: if is_listed { cells(KINDS) } else { Vec::new() },
            foresight,
            gap,
            wall_percent,
            ..recipe(rows, columns, 0, seed)
        };
        let (grid, max_hp) = (recipe.generate().unwrap(), recipe.max_hp.unwrap_or(Hp::MAX));
        let costs = route_costs_under(&grid, max_hp);
        prop_assert_eq!(costs[0], hp);
        prop_assert!(costs.get(1).is_none_or(|second| second - hp >= gap.max(1).into()));
        if let Some(moves) = foresight {
            prop_assert_eq!(foresight_by_trying(&grid, hp, max_hp), Some(moves.into()));
        }
        prop_assert!(!recipe.deceptive || is_deceptive_by_walking(&grid, hp, max_hp));
        let greedy = greedy_walk(&grid);
        let greedy_wins =
            greedy.len() == rows + columns - 1 && survives_under(&grid, &greedy, hp, max_hp);
        prop_assert!(!(recipe.tricky && greedy_wins));
        let (walls, open): (Vec<Cell>, Vec<Cell>) = grid.rows().flatten().partition(|it| it.is_wall());
        prop_assert_eq!(walls.len(), (rows * columns * usize::from(wall_percent) + 50) / 100);
        prop_assert!(!is_listed || open.iter().all(|cell| recipe.values.contains(cell)));
    }
}
