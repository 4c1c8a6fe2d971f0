// Runs a solution on each case of standard input, and marks its answers in the output.

mod solution;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).expect("the cases are text");
    let mut numbers = input.split_whitespace().flat_map(str::parse::<i32>);
    println!("\n@dungeonlab:ready");
    while let (Some(rows), Some(columns)) = (numbers.next(), numbers.next()) {
        let dungeon = (0..rows).map(|_| numbers.by_ref().take(columns as usize).collect());
        println!("\n@dungeonlab:{}", solution::answer(dungeon.collect()));
    }
}
