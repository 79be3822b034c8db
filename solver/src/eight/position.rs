//! A 3x3 board packed into a `u64`, with each tile identified by its goal cell.

use super::layout::CELLS;
use crate::board::RelabeledBoard;

const FIELD_BITS: u8 = 4;
const FIELD_MASK: u64 = (1 << FIELD_BITS) - 1;
const BLANK_FIELD: u8 = CELLS as u8;

/// Fields 0 to 8 hold each cell's tile, or zero for the blank. Field 9 holds the blank's cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PackedBoard(u64);

fn shift_into_field(field: u8, value: u8) -> u64 {
    u64::from(value) << (field * FIELD_BITS)
}

impl PackedBoard {
    pub fn new(start: &RelabeledBoard<CELLS>) -> Self {
        let tiles = start
            .iter_tiles()
            .map(|(cell, tile)| shift_into_field(cell, tile));
        Self(tiles.sum::<u64>() | shift_into_field(BLANK_FIELD, start.blank_cell()))
    }

    fn get_field(self, field: u8) -> u8 {
        ((self.0 >> (field * FIELD_BITS)) & FIELD_MASK) as u8
    }

    pub fn blank_cell(self) -> u8 {
        self.get_field(BLANK_FIELD)
    }

    /// Slides the tile in `cell` into the blank. Returns the new board and that tile.
    pub fn slide_tile(self, cell: u8) -> (Self, u8) {
        let (tile, blank) = (self.get_field(cell), self.blank_cell());
        let change = shift_into_field(cell, tile)
            | shift_into_field(blank, tile)
            | shift_into_field(BLANK_FIELD, blank ^ cell);
        (Self(self.0 ^ change), tile)
    }
}
