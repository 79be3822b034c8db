// Depth-first search. Its paths are correct, and up to a hundred thousand moves long.
use std::collections::HashSet;

fn main() {
    let line = std::io::read_to_string(std::io::stdin()).unwrap();
    let start: [u8; 9] = line.split_whitespace().collect::<String>().as_bytes().try_into().unwrap();
    let mut seen = HashSet::from([start]);
    // Each board of the current path, with the number of its moves that have been tried.
    let mut trail = vec![(start, 0)];
    while let Some(&(board, tried)) = trail.last() {
        if &board == b"12345678x" {
            trail.pop();
            let path: String = trail.iter().map(|&(_, tried)| ['u', 'd', 'l', 'r'][tried - 1]).collect();
            return println!("{path}");
        } else if tried == 4 {
            trail.pop();
            continue;
        }
        trail.last_mut().unwrap().1 += 1;
        let blank = board.iter().position(|&tile| tile == b'x').unwrap();
        if [blank > 2, blank < 6, blank % 3 > 0, blank % 3 < 2][tried] {
            let mut next = board;
            next.swap(blank, blank + [0, 6, 2, 4][tried] - 3);
            if seen.insert(next) {
                trail.push((next, 0));
            }
        }
    }
    println!("unsolvable");
}
