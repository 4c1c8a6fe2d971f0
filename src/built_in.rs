//! The dungeons that are built into the binary.

use crate::dungeon::{Contents, Details};
use crate::format;
use crate::lesson::Method;
use crate::progress::Progress;

#[derive(Debug, PartialEq, Eq)]
pub struct BuiltIn {
    /// The file's stem. The session records an open tab under it, so it must not change.
    pub name: &'static str,
    json: &'static [u8],
}

impl BuiltIn {
    pub fn contents(&self) -> Contents {
        let readings = format::read_with(self.json, None, &Progress::default());
        readings.expect("the tests read every built-in file").swap_remove(0).into_contents()
    }

    /// The one that an example is there to show.
    pub fn method(&self) -> Method {
        match self.name {
            "forward-fails" => Method::Forward,
            "greedy-fails" => Method::Greedy,
            "largest-sum-fails" => Method::LargestSum,
            _ => Method::Table,
        }
    }

    pub fn title(&self) -> String {
        self.contents().details().title.clone()
    }
}

macro_rules! built_in {
    ($folder:literal, $name:literal) => {
        BuiltIn {
            name: $name,
            json: include_bytes!(concat!("../assets/", $folder, $name, ".json")),
        }
    };
}

pub static EXAMPLES: [BuiltIn; 6] = [
    built_in!("examples/", "classic"),
    built_in!("examples/", "forward-fails"),
    built_in!("examples/", "greedy-fails"),
    built_in!("examples/", "largest-sum-fails"),
    built_in!("examples/", "salt-cellar"),
    built_in!("examples/", "three-traps"),
];

/// What the window opens on.
pub static WELCOME: &BuiltIn = &EXAMPLES[4];

/// What Inspect shows in its place. It has no walls, and defeats every unsound method.
pub static FIRST_LESSON: &BuiltIn = &EXAMPLES[5];

/// A pack, from the easiest to the hardest.
pub static PUZZLES: BuiltIn = built_in!("", "puzzles");

pub fn named(name: &str) -> Option<&'static BuiltIn> {
    EXAMPLES.iter().chain([&PUZZLES]).find(|built_in| built_in.name == name)
}

/// The puzzles that still have the cells that they were first released with, by id and digest.
const AS_FIRST_RELEASED: [(&str, u64); 3] = [
    ("01-first-steps", 0xA8A8_460D_6F51_B462),
    ("02-the-lure", 0x544B_7199_4501_9419),
    ("05-dead-end", 0x630F_BC6C_693D_596C),
];

/// Whether the cells with this digest are those that the puzzle was first released with.
pub fn is_as_first_released(id: &str, digest: u64) -> bool {
    AS_FIRST_RELEASED.contains(&(id, digest))
}

/// A puzzle's stars are stored under its key `id`, so that must not change, even if its cells do.
pub fn puzzle_id(details: &Details) -> Option<&str> {
    details.unknown.iter().find(|(key, _)| key == "id").map(|(_, id)| id.trim_matches('"'))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dungeon::{Dungeon, Grid, Hp, Pos};
    use crate::lesson::Method;
    use crate::solver::{Greedy, Rules};
    use crate::testing::*;

    /// What a walk of every route says of a dungeon that has one solution.
    struct Facts {
        grid: Grid,
        hp: i64,
        max_hp: Hp,
        routes: Vec<Vec<Pos>>,
        winner: Vec<Pos>,
    }

    impl Facts {
        fn of(Dungeon { grid, details }: Dungeon) -> Self {
            let (routes, max_hp) = (every_route(&grid), details.max_hp.unwrap_or(Hp::MAX));
            let hp = routes.iter().filter_map(|route| hp_for_under(&grid, route, max_hp)).min();
            let hp = hp.expect("it can be won");
            let winners: Vec<_> =
                routes.iter().filter(|route| survives_under(&grid, route, hp, max_hp)).collect();
            assert_eq!(winners.len(), 1, "{} has one solution", details.title);
            Self { winner: winners[0].clone(), grid, hp, max_hp, routes }
        }

        fn value(&self, pos: Pos) -> i64 {
            self.grid.value(pos).map_or(0, i64::from)
        }

        fn greedy(&self) -> Greedy {
            Greedy::play(&self.grid, Rules::new(Some(self.max_hp)), Hp::clamped(self.hp))
        }

        fn is_deceptive(&self) -> bool {
            is_deceptive_by_walking(&self.grid, self.hp, self.max_hp)
        }

        fn largest_potion(&self) -> Pos {
            self.grid.size().region().positions().max_by_key(|&pos| self.value(pos)).unwrap()
        }

        fn can_reach(&self, pos: Pos) -> bool {
            let up_to = |route: &[Pos]| {
                route[pos.moves()] == pos
                    && survives_under(&self.grid, &route[..pos.moves()], self.hp, self.max_hp)
            };
            self.routes.iter().any(|route| up_to(route))
        }

        fn times_on_one_hp(&self) -> usize {
            let along = hp_under(&self.grid, &self.winner, self.hp, self.max_hp);
            along.into_iter().filter(|&hp| hp == 1).count()
        }

        fn worst_cell(&self) -> i64 {
            self.grid.size().region().positions().map(|pos| self.value(pos)).min().unwrap()
        }
    }

    #[test]
    fn each_puzzle_can_be_won_and_is_what_its_notes_say() {
        let claims: [fn(&Facts) -> bool; 12] = [
            |it| it.value(it.winner[1]) == -1,
            |it| it.largest_potion().moves() == 1 && !it.winner.contains(&it.largest_potion()),
            |it| !it.can_reach(it.largest_potion()) && it.is_deceptive(),
            |it| {
                it.value(it.grid.size().goal()) == it.worst_cell()
                    && it.greedy() == Greedy::Dies(it.grid.size().goal())
            },
            |it| matches!(it.greedy(), Greedy::Stuck(_)),
            |it| it.value(it.winner[2]) == it.worst_cell() && it.is_deceptive(),
            |it| it.times_on_one_hp() == 3,
            |it| {
                it.is_deceptive()
                    && it.can_reach(it.largest_potion())
                    && !it.winner.contains(&it.largest_potion())
                    && i64::from(it.max_hp) == 12
                    && it.routes.iter().any(|route| {
                        route.contains(&it.largest_potion()) && hp_for(&it.grid, route) < it.hp
                    })
            },
            |it| {
                let gates: Vec<_> = (0..it.grid.size().rows())
                    .map(|row| Pos::new(row, 4))
                    .filter(|&pos| !it.grid[pos].is_wall())
                    .collect();
                gates.len() == 2
                    && gates
                        .iter()
                        .min_by_key(|&&gate| it.value(gate))
                        .is_some_and(|gate| it.winner.contains(gate))
            },
            |it| it.value(it.largest_potion()) <= 0,
            |it| {
                matches!(it.greedy(), Greedy::Stuck(_))
                    && it.grid.rows().flatten().filter(|cell| cell.is_wall()).count() > 20
            },
            |it| it.greedy() != Greedy::Survives && it.is_deceptive() && it.routes.len() > 1000,
        ];
        let mut last_size = 0;
        for (puzzle, claim) in PUZZLES.contents().dungeons().zip(claims) {
            let (facts, details) = (Facts::of(puzzle.clone()), puzzle.details);
            assert!(claim(&facts), "{}", details.title);
            let turns = facts.winner.windows(3).filter(|it| it[0].row + 1 == it[2].row).count();
            assert!(
                turns > 1 && facts.greedy() != Greedy::Survives,
                "{} is obvious",
                details.title
            );
            assert!(
                details.puzzle
                    && details.start_hp.is_none()
                    && !details.title.is_empty()
                    && !details.notes.is_empty()
            );
            assert!(std::mem::replace(&mut last_size, facts.grid.size().cells()) <= last_size);
        }
    }

    #[test]
    fn the_foresight_rises_from_puzzle_to_puzzle() {
        let foresight = |puzzle: Dungeon| {
            let Facts { grid, hp, max_hp, .. } = Facts::of(puzzle);
            foresight_by_trying(&grid, hp, max_hp).unwrap()
        };
        let found: Vec<_> = PUZZLES.contents().dungeons().map(foresight).collect();
        assert_eq!(found, [2, 2, 3, 4, 5, 5, 6, 6, 7, 8, 9, 10]);
    }

    #[test]
    fn the_released_ids_stay() {
        let pack = PUZZLES.contents();
        let ids = pack.levels().iter().filter_map(|level| puzzle_id(&level.details));
        assert_eq!(
            ids.collect::<Vec<_>>().join(" "),
            "01-first-steps 02-the-lure 03-too-late 04-the-toll 05-dead-end 06-pay-first \
             07-thin-ice 08-fools-gold 09-two-gates 10-the-dry-road 11-the-warren 12-the-long-night"
        );
        let unchanged = pack.levels().iter().filter(|level| {
            is_as_first_released(puzzle_id(&level.details).unwrap(), level.grid.digest())
        });
        assert_eq!(unchanged.count(), AS_FIRST_RELEASED.len());
    }

    #[test]
    fn each_example_shows_what_its_title_says() {
        let [classic, forward, greedy, sum, welcome, traps] =
            EXAMPLES.each_ref().map(|example| Facts::of(example.contents().levels()[0].clone()));
        assert_eq!((classic.hp, forward.hp, welcome.hp), (7, 3, 15));
        assert_eq!(
            Method::Forward
                .run(&forward.grid, &Progress::default())
                .unwrap()
                .unwrap()
                .answer
                .finite(),
            Some(5)
        );
        assert_ne!(greedy.greedy(), Greedy::Survives);
        assert!(sum.is_deceptive());
        assert!(traps.hp == 4 && !traps.grid.has_walls());
        for method in Method::ALL {
            let answer = method.run(&traps.grid, &Progress::default()).unwrap().unwrap().answer;
            assert_eq!(answer.finite() == Some(4), method.is_sound(), "{method:?}");
        }
    }
}
