//! All 16,777,216 placements against a breadth-first search that plays the moves one at a time.

use std::thread;

use chess_core::{File, Placement, Rank, ARRANGEMENTS};
use itertools::{repeat_n, Itertools};
use pretty_assertions::assert_eq;

const PLACEMENTS: usize = 8_usize.pow(8);

/// Where these rows come in dictionary order.
fn position(rows: impl IntoIterator<Item = usize>) -> usize {
    rows.into_iter().fold(0, |position, row| position * 8 + row)
}

fn rows(placement: Placement) -> impl Iterator<Item = usize> + Clone {
    File::all().map(move |file| placement.queen(file).rank().index())
}

fn peaceful_rows() -> impl Iterator<Item = Vec<usize>> {
    (0..8_usize).permutations(8).filter(|rows| {
        (0..8_usize).tuple_combinations().all(|(a, b)| rows[a].abs_diff(rows[b]) != b - a)
    })
}

/// For each position, the length of the shortest game that ends in peace.
fn shortest_games() -> Vec<u8> {
    let mut moves = vec![u8::MAX; PLACEMENTS];
    peaceful_rows().for_each(|rows| moves[position(rows)] = 0);
    for depth in 0..8 {
        for from in moves.iter().positions(|&moves| moves == depth).collect_vec() {
            for place_value in (0..8).map(|column| 1 << (3 * column)) {
                let lifted = from - from / place_value % 8 * place_value;
                for to in (0..8).map(|row| lifted + row * place_value) {
                    moves[to] = moves[to].min(depth + 1);
                }
            }
        }
    }
    moves
}

#[test]
fn the_arrangements_are_the_peaceful_permutations() {
    assert_eq!(ARRANGEMENTS.map(rows).map(Vec::from_iter).to_vec(), peaceful_rows().collect_vec());
}

#[test]
fn every_placement_has_the_right_answer_and_a_peaceful_arrangement_that_far_away() {
    let shortest = shortest_games();
    let check = |ranks: Vec<Rank>| {
        let placement = Placement::new(ranks[..].try_into().unwrap());
        let expected = shortest[position(ranks.iter().map(|rank| rank.index()))];
        assert_eq!(placement.fewest_moves(), expected, "{placement}");

        let nearest = rows(placement.nearest_arrangement());
        let moved =
            ranks.iter().zip(nearest.clone()).filter(|(rank, row)| rank.index() != *row).count();
        assert_eq!((moved, shortest[position(nearest)]), (expected.into(), 0), "{placement}");
    };
    let check_all_from = |first: Rank| {
        let columns = [vec![first]].into_iter().chain(repeat_n(Rank::all().collect(), 7));
        columns.multi_cartesian_product().map(check).count()
    };
    let checked: usize = thread::scope(|scope| {
        let threads = Rank::all().map(|first| scope.spawn(move || check_all_from(first)));
        threads.collect_vec().into_iter().map(|thread| thread.join().unwrap()).sum()
    });
    assert_eq!(checked, PLACEMENTS);
}
