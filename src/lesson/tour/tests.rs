//! The numbers in each scene's words, against its picture and a walk of every route.

use super::*;
use crate::dungeon::{Cell, Grid, Pos, Size};
use crate::lesson::{Ink, Marking};
use crate::testing::{every_route, hp_for, min_hp_by_walking};

fn scene(title: &str) -> Scene {
    Tour::slides().find(|scene| scene.title == title).unwrap()
}

fn words(scene: &Scene) -> String {
    format!("{} {}", scene.paragraphs.join(" "), scene.point)
}

#[track_caller]
fn assert_says(scene: &Scene, part: String) {
    assert!(words(scene).contains(&part), "{part} is not in: {}", words(scene));
}

fn path(scene: &Scene) -> &[Pos] {
    let path = scene.figure.markings.iter().find_map(|marking| match marking {
        Marking::Path(path, _) => Some(path),
        _ => None,
    });
    path.unwrap()
}

fn entry(scene: &Scene, row: usize, column: usize) -> &str {
    &scene.figure.entries[&Pos::new(row, column)]
}

#[test]
fn the_counts_of_routes_are_right() {
    let counted = scene("Walk every route?");
    assert_eq!(entry(&counted, 2, 2), every_route(&counted.figure.grid).len().to_string());
    assert_eq!(every_route(&Grid::filled(Size::clamped(10, 10), Cell::ZERO)).len(), 48_620);
    let mut paths = [1_u64; 20];
    for column in (1..20).cycle().take(19 * 19) {
        paths[column] += paths[column - 1];
    }
    assert_says(&counted, format!("over {} billion", paths[19] / 1_000_000_000));
}

#[test]
fn a_route_needs_what_its_scene_says() {
    let scene = scene("What a route needs");
    let (grid, path) = (&scene.figure.grid, path(&scene));
    assert_says(&scene, format!("Starting with {}", hp_for(grid, path)));
    assert_says(
        &scene,
        format!("gains {}", path.iter().filter_map(|&it| grid.value(it)).sum::<i32>()),
    );
    assert_eq!(entry(&scene, 1, 0), "1 HP");
}

#[test]
fn either_choice_is_followed_by_the_ending_that_defeats_it() {
    for (choice, label) in CHOICES {
        let mut tour = Tour::default();
        while tour.scene().task != Task::Choose {
            tour.act(TourAction::GoTo(tour.index() + 1));
        }
        let known = tour.scene().figure.grid;
        tour.act(TourAction::Choose(choice));
        assert_says(&tour.scene(), label.to_lowercase());
        assert_eq!(path(&tour.scene())[1].row == 0, label.contains("upper"));
        for _ in 0..2 {
            let scene = tour.scene();
            let (grid, kept) = (&scene.figure.grid, path(&scene));
            let least = min_hp_by_walking(grid).unwrap();
            assert!(grid.rows().take(2).eq(known.rows().take(2)) && hp_for(grid, kept) > least);
            assert!(scene.figure.markings.contains(&Marking::Path(kept.into(), Ink::Wrong)));
            assert_says(&scene, format!(" {}. The ", hp_for(grid, kept)));
            assert_says(&scene, format!("needs only {least}."));
            tour.act(TourAction::GoTo(tour.index() + 1));
        }
    }
}

#[test]
fn the_pairs_are_those_that_no_other_path_beats() {
    let both = scene("Keep them both");
    assert_eq!(entry(&both, 1, 2), "2, −1\n5, 5");
    assert_says(&both, format!("answer, {}.", min_hp_by_walking(&both.figure.grid).unwrap()));

    let pile = scene("But they pile up");
    let grid = &pile.figure.grid;
    let pair = |route: Vec<Pos>| {
        (hp_for(grid, &route), route.iter().filter_map(|&pos| grid.value(pos)).sum::<i32>())
    };
    let all: std::collections::BTreeSet<_> = every_route(grid).into_iter().map(pair).collect();
    let is_beaten = |it: &(i64, i32)| all.iter().any(|by| by != it && by.0 <= it.0 && by.1 >= it.1);
    let useful = all.iter().filter(|it| !is_beaten(it)).count();
    assert_eq!(entry(&pile, 4, 4), useful.to_string());
    assert_says(&pile, format!("keeps {useful} pairs"));
}

#[test]
fn the_backward_scenes_work_out_their_framed_cells() {
    for title in ["One step back", "Why max(1, …)", "Why min"] {
        let scene = scene(title);
        let framed = scene.figure.markings.iter().find_map(|marking| match marking {
            Marking::Highlight(pos) => Some(&scene.figure.entries[pos]),
            _ => None,
        });
        assert!(
            scene.code.as_ref().unwrap().ends_with(&format!("= {}", framed.unwrap())),
            "{title}"
        );
    }
    let answer = scene("The answer");
    assert_says(&answer, format!("needs {},", min_hp_by_walking(&answer.figure.grid).unwrap()));
    assert_eq!(hp_for(&answer.figure.grid, path(&answer)).to_string(), entry(&answer, 0, 0));
    let memo = scene("The memo");
    let times = memo.figure.entries.values().map(|it| it["×".len()..].parse::<u32>().unwrap());
    assert_says(&memo, format!("{} times in all", times.sum::<u32>()));
    assert_eq!(scene("One row").figure.entries.len(), 3);
}

#[test]
fn the_learner_is_told_how_each_walk_ends() {
    let outcome = |hp, moves: &str| {
        let mut tour = Tour::default();
        tour.act(TourAction::GoTo(1));
        tour.act(TourAction::StartWith(hp));
        for letter in moves.chars() {
            tour.act(Direction::of_letter(letter).map_or(TourAction::TakeBack, TourAction::Move));
        }
        tour.scene().point
    };
    assert!(outcome(7, "DDRR").starts_with("He falls to 0 HP"));
    assert!(outcome(7, "D<RRRDDD").contains("7 is the least"));
    assert!(outcome(8, "DDRR").contains("another way"));
    assert!(outcome(10, "RRDD").contains("less than 4 HP"));
}
