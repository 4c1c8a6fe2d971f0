//! Whether going for the largest sum wins. A level in which it doesn't is deceptive.

use super::Rules;
use crate::dungeon::{Grid, Hp};

/// Whether a knight who starts with `start` HP survives any of the routes with the largest sum.
///
/// Such a route has the largest sum up to each of its cells too, so one forward pass is enough.
pub(crate) fn largest_sum_survives(grid: &Grid, rules: Rules, start: Hp) -> bool {
    // On leaving each cell of the row above: the largest sum, and the most HP that goes with it,
    // which is 0 if he is dead. `None`, where no path leads, orders below them all.
    let mut leaving: Vec<Option<(i64, i64)>> = vec![None; grid.size().columns()];
    leaving[0] = Some((0, rules.start(start).into()));
    let mut left = None;
    for row in grid.rows() {
        left = None;
        for (above, cell) in leaving.iter_mut().zip(row) {
            left = left.max(*above).zip(cell.value()).map(|((sum, hp), value)| {
                (sum + i64::from(value), if hp > 0 { rules.enter(hp, value).max(0) } else { 0 })
            });
            *above = left;
        }
    }
    left.is_some_and(|(_, hp)| hp > 0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::*;

    #[test]
    fn one_survivor_among_equal_sums_is_enough() {
        for tied in ["[[0,-5,5],[0,0,0]]", "[[0,0],[-5,0],[5,0]]"] {
            assert!(largest_sum_survives(&grid(tied), Rules::CLASSIC, Hp::MIN));
        }
        assert!(!largest_sum_survives(&grid("[[0,-5,6],[0,0,0]]"), Rules::CLASSIC, Hp::MIN));
    }

    #[test]
    fn healing_that_is_wasted_does_not_count() {
        let (well, start) = (grid("[[0,9,-6],[-2,null,0],[0,0,-1]]"), Hp::clamped(4));
        assert!(largest_sum_survives(&well, Rules::CLASSIC, start));
        assert!(!largest_sum_survives(&well, Rules::new(Some(Hp::clamped(6))), start));
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn it_agrees_with_a_walk_of_every_route(
            (grid, max_hp) in grids_with_maximum(5, 5),
            (is_limited, spare) in (any::<bool>(), -1..3i64),
        ) {
            let max_hp = if is_limited { max_hp } else { Hp::MAX };
            let start = Hp::clamped(route_costs_under(&grid, max_hp).first().unwrap_or(&9) + spare);
            prop_assert_eq!(
                largest_sum_survives(&grid, Rules::new(Some(max_hp)), start),
                !is_deceptive_by_walking(&grid, start.into(), max_hp)
            );
        }
    }
}
