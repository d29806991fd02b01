//! The state of a training run between two epochs: a magic line, a version, the run's
//! fingerprint, the epoch, the parameters, their moments, and a CRC-32 of all that.

use std::mem::offset_of;

use anyhow::{Context, Result, ensure};
use bytemuck::{cast_slice, cast_slice_mut};

use super::fit::Trainer;
use super::model::Side;

const MAGIC: &[u8] = b"shisan checkpoint\n";
const VERSION: u8 = 2;

impl Trainer {
    /// `fingerprint` stands for the data, the first weights and the schedule.
    pub(crate) fn checkpoint(&self, fingerprint: u32) -> Vec<u8> {
        let numbers = [fingerprint, self.epoch];
        let floats = [cast_slice(self.model.parameters()), cast_slice(&self.moments)].concat();
        let mut file = [MAGIC, &[VERSION], cast_slice(&numbers), &floats].concat();
        file.extend(crc32fast::hash(&file).to_le_bytes());
        file
    }

    pub(crate) fn resume(&mut self, file: &[u8], fingerprint: u32) -> Result<()> {
        let (&version, rest) = file
            .strip_prefix(MAGIC)
            .and_then(<[u8]>::split_first)
            .context("it is not a checkpoint")?;
        ensure!(
            (1..=VERSION).contains(&version),
            "it has format version {version}, and this release reads up to {VERSION}"
        );
        let (rest, _) = rest
            .split_last_chunk()
            .filter(|(_, sum)| {
                u32::from_le_bytes(**sum) == crc32fast::hash(&file[..file.len() - 4])
            })
            .context("it is damaged")?;
        let stored = if version == 1 { offset_of!(Side, spreads) } else { size_of::<Side>() };
        let bytes = self.model.sides.len() * stored;
        let (epoch, floats) = rest
            .strip_prefix(&fingerprint.to_le_bytes())
            .and_then(<[u8]>::split_first_chunk)
            .filter(|(_, floats)| floats.len() == 3 * bytes)
            .context("it belongs to a run with other games, weights or settings")?;
        self.epoch = u32::from_le_bytes(*epoch);
        // What an older side lacks stays as a new run has it.
        let restore = |sides: &mut [u8], file: &[u8], numbers: usize| {
            let sides = sides.chunks_mut(numbers * size_of::<Side>());
            for (side, part) in sides.zip(file.chunks(numbers * stored)) {
                side[..part.len()].copy_from_slice(part);
            }
        };
        restore(cast_slice_mut(self.model.parameters_mut()), &floats[..bytes], 1);
        restore(cast_slice_mut(&mut self.moments), &floats[bytes..], 2);
        self.model.refresh();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Rule;
    use crate::train::model::Model;

    #[test]
    fn a_checkpoint_of_version_1_gives_each_side_all_but_its_spreads() {
        let count = offset_of!(Side, spreads) / size_of::<f32>();
        let sides = [vec![-1f32; count], vec![-2.0; count]].concat();
        let moments = [vec![[3f32, 4.0]; count], vec![[5.0, 6.0]; count]].concat();
        let numbers = [cast_slice(&[9u32, 7]), cast_slice(&sides), cast_slice(&moments)].concat();
        let mut file = [MAGIC, &[1], &numbers].concat();
        file.extend(crc32fast::hash(&file).to_le_bytes());

        let mut trainer = Trainer::new(Model::random(Rule::Renju, 1));
        trainer.resume(&file, 9).unwrap();
        let white = size_of::<Side>() / size_of::<f32>();
        let places = [0, count - 1, count, white, white + count - 1, white + count];
        let found = places.map(|at| [trainer.model.parameters()[at], trainer.moments[at][1]]);
        let expected = [[-1, 4], [-1, 4], [0, 0], [-2, 6], [-2, 6], [0, 0]];
        assert_eq!((trainer.epoch, found.map(|it| it.map(|float| float as i32))), (7, expected));
    }
}
