//! Squares, sets and placements as values.

use chess_core::{Bitboard, File, Placement, Rank, Square};
use itertools::iproduct;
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
