use super::*;
use crate::testing::min_hp_by_walking;

#[test]
fn the_suite_keeps_to_the_limits_and_defeats_every_known_mistake() {
    for seed in [USUAL_SEED, 2] {
        let suite = cases::suite(seed);
        for cases::Case { name, grid } in &suite {
            let is_in_range =
                grid.rows().flatten().all(|cell| cell.value().is_some_and(|it| it.abs() <= 1000));
            assert!(is_in_range && grid.size().rows().max(grid.size().columns()) <= 200, "{name}");
            if grid.size().cells() <= 25 {
                assert_eq!(min_hp_by_walking(grid), Some(expected(grid)), "{name}");
            }
        }
        for model in Model::all() {
            let first =
                suite.iter().find(|case| model.answer(&case.grid) != Some(expected(&case.grid)));
            let most = if model.mistake == Mistake::Forward { 9 } else { LARGEST_PROBE };
            assert!(
                first.is_some_and(|case| case.grid.size().cells() <= most),
                "{:?}",
                model.mistake
            );
        }
    }
}
