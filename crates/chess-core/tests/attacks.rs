//! Every piece against oracles that compare coordinates, with no bitboard and no ray to walk.

#[allow(dead_code)] // The parsers' tests use the rest.
#[path = "../src/testing/rng.rs"]
mod rng;

use chess_core::{bishop_attacks, king_attacks, knight_attacks, rook_attacks};
use chess_core::{black_pawn_attacks, pawn_attacks, pawn_guards, safe_pawns};
use chess_core::{queen_attacks, total_queen_moves, Bitboard, Square};
use itertools::{iproduct, Itertools};
use pretty_assertions::assert_eq;

/// (file, rank), from 0.
type Point = (i32, i32);

fn points() -> impl Iterator<Item = Point> + Clone {
    iproduct!(0..8, 0..8)
}

fn set(points: impl IntoIterator<Item = Point>) -> Bitboard {
    Bitboard(points.into_iter().map(|(file, rank)| 1 << (8 * rank + file)).sum())
}

fn square(point: Point) -> Square {
    set([point]).squares().next().unwrap()
}

/// 200 boards for each number of pieces from 0 to 64.
fn seeded_boards() -> impl Iterator<Item = Vec<Point>> {
    let mut rng = rng::Rng(1);
    iproduct!(0..=64, 0..200).map(move |(pieces, _)| {
        rng.squares(pieces).into_iter().map(|(file, rank)| (file as i32, rank as i32)).collect()
    })
}

/// Two points see each other if they are in line and no queen lies on the segment between them.
fn sees(from: Point, to: Point, queens: &[Point]) -> bool {
    let (across, up) = (to.0 - from.0, to.1 - from.1);
    let in_line = across == 0 || up == 0 || across.abs() == up.abs();
    let is_between = |queen: &Point| {
        let (x, y) = (queen.0 - from.0, queen.1 - from.1);
        x * up == y * across && (1..across * across + up * up).contains(&(x * across + y * up))
    };
    from != to && in_line && !queens.iter().any(is_between)
}

fn count_moves(queens: &[Point]) -> usize {
    let empty = points().filter(|point| !queens.contains(point));
    empty.map(|to| queens.iter().filter(|&&from| sees(from, to, queens)).count()).sum()
}

fn check_pawns(pawns: &[Point]) {
    let guards = |(file, rank): Point| {
        pawns
            .iter()
            .copied()
            .filter(move |guard| (guard.0 - file).abs() == 1 && guard.1 + 1 == rank)
    };
    let board = set(pawns.iter().copied());
    let safe = pawns.iter().copied().filter(|&pawn| guards(pawn).next().is_some());
    assert_eq!(safe_pawns(board), set(safe), "{board:?}");
    for &pawn in pawns {
        assert_eq!(pawn_guards(square(pawn), board), set(guards(pawn)), "{board:?}");
    }

    let attacked = |forward: i32| {
        let hits = |to: Point, pawn: &Point| (to.0 - pawn.0).abs() == 1 && to.1 - pawn.1 == forward;
        set(points().filter(|&to| pawns.iter().any(|pawn| hits(to, pawn))))
    };
    assert_eq!(pawn_attacks(board), attacked(1), "{board:?}");
    assert_eq!(black_pawn_attacks(board), attacked(-1), "{board:?}");
}

/// Checks a piece that moves where `is_its_line` says, given how far across and up a square is.
/// Returns the number of boards: for each square, every occupancy of the lines through it.
fn check_slider(
    attacks: fn(Square, Bitboard) -> Bitboard,
    is_its_line: fn(Point) -> bool,
) -> usize {
    let mut boards = 0;
    for from in points() {
        let on_a_line = |&to: &Point| to != from && is_its_line((to.0 - from.0, to.1 - from.1));
        let lines = points().filter(on_a_line).collect_vec();
        let elsewhere = !set(lines.clone());
        for pieces in lines.iter().copied().powerset() {
            let seen = set(lines.iter().copied().filter(|&to| sees(from, to, &pieces)));
            let board = set(pieces);
            assert_eq!(attacks(square(from), board), seen, "from {from:?} on {board:?}");
            assert_eq!(attacks(square(from), board | elsewhere), seen, "from {from:?}, crowded");
            boards += 1;
        }
    }
    boards
}

#[test]
fn a_rook_on_every_square_with_every_occupancy_of_its_lines() {
    assert_eq!(check_slider(rook_attacks, |(across, up)| across == 0 || up == 0), 64 << 14);
}

#[test]
fn a_bishop_on_every_square_with_every_occupancy_of_its_lines() {
    assert_eq!(check_slider(bishop_attacks, |(across, up)| across.abs() == up.abs()), 71_168);
}

#[test]
fn a_knight_and_a_king_on_every_square() {
    for from in points() {
        let squared_distance = |to: &Point| (to.0 - from.0).pow(2) + (to.1 - from.1).pow(2);
        let at = |wanted: &[i32]| set(points().filter(|to| wanted.contains(&squared_distance(to))));
        assert_eq!(knight_attacks(square(from)), at(&[5]), "from {from:?}");
        assert_eq!(king_attacks(square(from)), at(&[1, 2]), "from {from:?}");
    }
}

#[test]
fn every_board_of_up_to_four_queens() {
    let mut boards = 0;
    for queens in (0..=4).flat_map(|count| points().combinations(count)) {
        assert_eq!(total_queen_moves(set(queens.clone())), count_moves(&queens), "{queens:?}");
        boards += 1;
    }
    assert_eq!(boards, 679_121);
}

#[test]
fn every_occupancy_of_every_rank_file_and_diagonal() {
    let directions: [fn(&Point) -> i32; 4] = [|p| p.0, |p| p.1, |p| p.0 + p.1, |p| p.0 - p.1];
    let lines = directions.map(|direction| points().into_group_map_by(direction).into_values());
    let mut boards = 0;
    for queens in lines.into_iter().flatten().flat_map(|line| line.into_iter().powerset()) {
        let board = set(queens.clone());
        assert_eq!(total_queen_moves(board), count_moves(&queens), "{board:?}");
        for from in points() {
            let seen = set(points().filter(|&to| sees(from, to, &queens)));
            assert_eq!(queen_attacks(square(from), board), seen, "from {from:?} on {board:?}");
        }
        boards += 1;
    }
    assert_eq!(boards, 5_624);
}

#[test]
fn seeded_queens_of_every_density_under_all_eight_symmetries() {
    for queens in seeded_boards() {
        let expected = count_moves(&queens);
        for (flip_files, flip_ranks, transpose) in iproduct!([0, 7], [0, 7], [false, true]) {
            let flipped = queens.iter().map(|&(file, rank)| (file ^ flip_files, rank ^ flip_ranks));
            let image = set(flipped.map(|(x, y)| if transpose { (y, x) } else { (x, y) }));
            assert_eq!(total_queen_moves(image), expected, "{image:?}");
        }
    }
}

#[test]
fn every_occupancy_of_every_pair_of_adjacent_ranks() {
    let pairs = (0..7).map(|lower| iproduct!(0..8, lower..=lower + 1));
    let boards = pairs.flat_map(Itertools::powerset).inspect(|pawns| check_pawns(pawns));
    assert_eq!(boards.count(), 7 * 65_536);
}

#[test]
fn seeded_pawns_of_every_density() {
    seeded_boards().for_each(|pawns| check_pawns(&pawns));
}
