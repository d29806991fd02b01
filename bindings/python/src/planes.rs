//! A board as a byte for each cell, and the planes and masks that are made from those.

use shisan::games::Player;

/// The player's stones, the opponent's, and ones if the player is Black.
pub(crate) const PLANES: usize = 3;
/// What a cell holds in place of a player.
pub(crate) const EMPTY: u8 = 2;

/// The cells that are looked up at once, at two bits each.
const GROUP: usize = 4;

/// For each player, the planes of every group of cells.
static LOOKS: [[[[i8; PLANES]; GROUP]; 256]; 2] = {
    let mut looks = [[[[0; PLANES]; GROUP]; 256]; 2];
    let mut index = 0;
    while index < 256 * GROUP {
        let (group, place) = (index / GROUP, index % GROUP);
        let cell = group >> (2 * place) & 3;
        let (black, white) = ((cell == 0) as i8, (cell == 1) as i8);
        looks[0][group][place] = [black, white, 1];
        looks[1][group][place] = [white, black, 0];
        index += 1;
    }
    looks
};

/// Writes the [`PLANES`] of each cell in turn, as `player` sees them.
pub(crate) fn write_planes(cells: &[u8], player: Player, planes: &mut [i8]) {
    let looks = &LOOKS[player];
    let (groups, last_cells) = cells.as_chunks::<GROUP>();
    let (targets, last_targets) = planes.as_chunks_mut().0[..cells.len()].as_chunks_mut();
    for (target, &group) in targets.iter_mut().zip(groups) {
        // The product gathers the low two bits of each byte in its top one.
        *target = looks[(u32::from_le_bytes(group).wrapping_mul(0x0104_1040) >> 24) as usize];
    }
    for (target, &cell) in last_targets.iter_mut().zip(last_cells) {
        *target = looks[usize::from(cell)][0];
    }
}

pub(crate) fn mark_empty_cells(cells: &[u8], mask: &mut [i8]) {
    mask.iter_mut().zip(cells).for_each(|(flag, &cell)| *flag = (cell == EMPTY).into());
}
