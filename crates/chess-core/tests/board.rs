//! Squares, sets and placements as values.

use std::collections::BTreeSet;

use chess_core::{Bitboard, File, Placement, Rank, Square};
use itertools::{iproduct, Itertools};
use pretty_assertions::assert_eq;

#[test]
fn every_square_keeps_its_name_and_index() {
    let names = iproduct!('1'..='8', 'a'..='h').map(|(rank, file)| format!("{file}{rank}"));
    for (index, (name, (rank, file))) in names.zip(iproduct!(Rank::all(), File::all())).enumerate()
    {
        let square = Square::new(file, rank);
        assert_eq!((square.file(), square.rank(), square.index()), (file, rank, index));
        assert_eq!((file.index(), rank.index()), (index % 8, index / 8));
        assert_eq!(format!("{square} {square:?}"), format!("{name} {name}"));
        assert_eq!(Square::from_index(index), Some(square));
        assert_eq!(File::from_index(index % 8), Some(file));
        assert_eq!(Rank::from_index(index / 8), Some(rank));
        assert_eq!(name.parse(), Ok(square));
        assert_eq!(name.to_uppercase().parse(), Ok(square));
    }
}

#[test]
fn every_constant_is_what_its_name_says() {
    macro_rules! check_squares {
        ($($name:ident)*) => {
            $(assert_eq!(Square::$name.to_string().to_uppercase(), stringify!($name));)*
            assert_eq!(Vec::from_iter(Square::all()), [$(Square::$name),*]);
        };
    }
    check_squares! {
        A1 B1 C1 D1 E1 F1 G1 H1
        A2 B2 C2 D2 E2 F2 G2 H2
        A3 B3 C3 D3 E3 F3 G3 H3
        A4 B4 C4 D4 E4 F4 G4 H4
        A5 B5 C5 D5 E5 F5 G5 H5
        A6 B6 C6 D6 E6 F6 G6 H6
        A7 B7 C7 D7 E7 F7 G7 H7
        A8 B8 C8 D8 E8 F8 G8 H8
    }
    let files = [File::A, File::B, File::C, File::D, File::E, File::F, File::G, File::H];
    assert_eq!(Vec::from_iter(File::all()), files);
    let lower = [Rank::FIRST, Rank::SECOND, Rank::THIRD, Rank::FOURTH];
    let upper = [Rank::FIFTH, Rank::SIXTH, Rank::SEVENTH, Rank::EIGHTH];
    assert_eq!(Vec::from_iter(Rank::all()), [lower, upper].concat());
}

#[test]
fn nothing_else_is_a_square() {
    for name in ["", "a", "a0", "a9", "a10", "i1", "`1", "1a", " a1", "\u{161}1", "a\u{131}"] {
        let error = name.parse::<Square>().expect_err(name);
        assert_eq!(error.to_string(), "expected a square from a1 to h8");
    }
    for past in [0, 256 - 64, 256 - 8, usize::MAX - 64] {
        assert_eq!((File::from_index(8 + past), Rank::from_index(8 + past)), (None, None));
        assert_eq!(Square::from_index(64 + past), None);
    }
}

#[test]
fn an_offset_stays_on_the_board() {
    let b7: Square = "b7".parse().unwrap();
    assert_eq!(b7.offset(6, -6), "h1".parse().ok());
    for (files, ranks) in [(7, 0), (-2, 0), (0, 2), (0, -7), (i8::MAX, 0), (0, i8::MIN)] {
        assert_eq!(b7.offset(files, ranks), None);
    }
}

#[test]
fn a_bitboard_is_a_set() {
    let (left, right) = (Bitboard(0b011), Bitboard(0b110));
    assert_eq!((left & right, left | right), (Bitboard(0b010), Bitboard(0b111)));
    assert_eq!(left ^ right, Bitboard(0b101));
    let (mut both, mut either, mut one) = (left, left, left);
    both &= right;
    either |= right;
    one ^= right;
    assert_eq!((both, either, one), (left & right, left | right, left ^ right));
    assert_eq!(format!("{:?}", Vec::from_iter(right)), "[b1, c1]");
    assert_eq!((!left).len(), 62);
    assert_eq!((!left).squares().collect::<Bitboard>(), !left);
    assert_eq!(format!("{left:?}"), format!("\n{left}\n"));
}

#[test]
fn squares_come_and_go() {
    let mut set = Bitboard(0b011);
    assert_eq!((set.insert(Square::H8), set.insert(Square::H8)), (true, false));
    assert_eq!((set.remove(Square::A1), set.remove(Square::A1)), (true, false));
    assert_eq!(Vec::from_iter(set), [Square::B1, Square::H8]);
    assert_eq!(set - Bitboard(0b110), Square::H8.into());
    set -= Bitboard(0b110);
    assert_eq!(set, Square::H8.into());
}

#[test]
fn the_squares_know_how_many_are_left() {
    let mut squares = (!Bitboard::EMPTY).squares();
    for left in (0..=64).rev() {
        assert_eq!(squares.len(), left);
        assert_eq!(squares.next().is_some(), left > 0);
    }
}

#[test]
fn files_ranks_and_the_whole_board_as_sets() {
    assert_eq!((File::all().len(), Rank::all().len()), (8, 8));
    assert_eq!(Vec::from_iter(Bitboard::FULL), Vec::from_iter(Square::all()));
    for (line, index) in iproduct!(0..8, 0..64) {
        let square = Square::from_index(index).unwrap();
        let (file, rank) = (File::from_index(line).unwrap(), Rank::from_index(line).unwrap());
        assert_eq!(Bitboard::from(file).contains(square), index % 8 == line);
        assert_eq!(Bitboard::from(rank).contains(square), index / 8 == line);
    }
}

#[test]
fn every_set_of_up_to_three_squares_extends_reverses_and_sorts_as_a_list_does() {
    let lists = (0..=3).flat_map(|count| Square::all().combinations(count)).collect_vec();
    for list in &lists {
        let mut set = Bitboard::from_iter(list.first().copied());
        set.extend(list.iter().copied().skip(1).chain(list.last().copied()));
        assert_eq!(&Vec::from_iter(set), list);
        assert_eq!(set.squares().rev().collect_vec(), list.iter().copied().rev().collect_vec());
    }

    let sets = BTreeSet::from_iter(lists.iter().cloned().map(Bitboard::from_iter));
    let by_highest = lists.into_iter().sorted_by(|a, b| a.iter().rev().cmp(b.iter().rev()));
    assert!(sets.iter().tuple_windows().all(|(lower, higher)| lower < higher));
    itertools::assert_equal(sets.into_iter().map(Vec::from_iter), by_highest);
}

#[test]
fn the_two_ends_of_the_squares_meet_once() {
    let mut squares = Bitboard::FULL.squares();
    for (low, high) in Square::all().zip(Square::all().rev()).take(32) {
        assert_eq!((squares.next(), squares.next_back()), (Some(low), Some(high)));
    }
    assert_eq!((squares.len(), squares.next_back(), squares.next()), (0, None, None));
}

#[test]
fn a_placement_is_eight_octal_digits() {
    let placement = Placement::from_index(0o7654_3200).unwrap();
    assert_eq!(format!("{placement:?}"), "1 1 3 4 5 6 7 8");
    assert_eq!(placement.index(), 0o7654_3200);
    assert_eq!(Placement::from_index(0o1_0000_0000), None);
}

#[test]
fn a_placement_is_read_as_it_prints() {
    for placement in (0..1 << 24).step_by(1001).flat_map(Placement::from_index) {
        assert_eq!(placement.to_string().parse(), Ok(placement));
        assert_eq!(format!("{placement:^20}\r\n").parse(), Ok(placement));
    }
    for last in ["", "0", "9", "88", "8 8", "+8", "h"] {
        let error = format!("1 2 3 4 5 6 7 {last}").parse::<Placement>().expect_err(last);
        assert_eq!(error.to_string(), "expected 8 ranks from 1 to 8, with spaces between them");
    }
}
