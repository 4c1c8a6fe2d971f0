//! `lesson`.

use super::*;

fn written(arguments: &str, name: &str, dungeon: &str) -> String {
    let folder = folder_with(&[]);
    let result = run_in(&folder, &format!("lesson {arguments} -o {name}"), dungeon);
    assert_eq!(result.code, 0, "{arguments}: {}", result.err);
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn the_longest_lessons_stay_under_two_megabytes() {
    let value = |cell: i32| (cell * 7919) % 1901 - 1000;
    let rows: Vec<Vec<_>> =
        (0..20).map(|row| (0..20).map(|column| value(20 * row + column)).collect()).collect();
    for method in ["memo", "table", "padded", "rolling", "forward", "largest-sum"] {
        let slides = written(&format!("- --method {method}"), "a.html", &format!("{rows:?}"));
        assert!(
            slides.contains("1 of 401") && slides.len() < 2_000_000,
            "{method}: {}",
            slides.len()
        );
    }
}

#[test]
fn a_worksheet_says_what_to_write_and_has_no_colour() {
    let sheet = written("- --method table --step 0", "a.svg", CLASSIC);
    assert!(
        ["In each cell, write", ">K<", ">P<"].iter().all(|part| sheet.contains(part)),
        "{sheet}"
    );
    let colors: Vec<_> = sheet.split("\"#").skip(1).map(|rest| &rest[..6]).collect();
    assert!(colors.len() > 9);
    assert!(colors.iter().all(|it| it[..2] == it[2..4] && it[..2] == it[4..]), "{colors:?}");
}

#[test]
fn the_guided_lesson_needs_no_dungeon_and_mentions_no_control() {
    let slides = written("--tour", "a.html", "");
    let drawing = &slides[slides.find("<main>").unwrap()..slides.find("</main>").unwrap()];
    assert!(drawing.contains("Why min") && !drawing.contains("click") && !drawing.contains("menu"));
    run("lesson --tour -o a.png", "").assert_failed(2, &[".html"]);
}
