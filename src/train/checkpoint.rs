//! The state of a training run between two epochs: a magic line, a version, the run's
//! fingerprint, the epoch, the parameters, their moments, the axes of those, and a CRC-32.

use std::mem::offset_of;

use anyhow::{Context, Result, ensure};
use bytemuck::{bytes_of, bytes_of_mut, cast_slice, cast_slice_mut};

use super::model::Side;
use super::optimiser::{Optimiser, SideAxes};
use super::trainer::Trainer;

const MAGIC: &[u8] = b"shisan checkpoint\n";
const VERSION: u8 = 3;
const OTHER_RUN: &str = "it belongs to a run with other games, weights or settings. \
    If an earlier release began it from its embedded weights, name their file with --from";

impl Trainer {
    /// `fingerprint` stands for the data, the first weights and the schedule.
    pub(super) fn checkpoint(&self, fingerprint: u32) -> Vec<u8> {
        let mut file = [MAGIC, &[VERSION], cast_slice(&[fingerprint, self.epoch])].concat();
        file.extend(self.pupils.iter().flat_map(|it| cast_slice::<_, u8>(it.model.parameters())));
        let optimisers = self.pupils.iter().flat_map(|it| &it.optimisers).chain(&self.shared);
        file.extend(optimisers.clone().flat_map(|it| cast_slice::<_, u8>(&it.moments)));
        file.extend(optimisers.flat_map(|it| bytes_of(&*it.axes)));
        file.extend(crc32fast::hash(&file).to_le_bytes());
        file
    }

    pub(super) fn resume(&mut self, file: &[u8], fingerprint: u32) -> Result<()> {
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
        // What an older version lacks stays as a new run has it.
        let side = if version == 1 { offset_of!(Side, spreads) } else { size_of::<Side>() };
        let axes = if version < 3 { 0 } else { size_of::<SideAxes>() };
        let sides: usize = self.pupils.iter().map(|it| it.optimisers.len()).sum();
        let optimisers = sides + usize::from(self.shared.is_some());
        let (epoch, mut floats) = rest
            .strip_prefix(&fingerprint.to_le_bytes())
            .and_then(<[u8]>::split_first_chunk)
            .filter(|(_, floats)| floats.len() == sides * side + optimisers * (2 * side + axes))
            .context(OTHER_RUN)?;
        self.epoch = u32::from_le_bytes(*epoch);
        let mut restore = |part: &mut [u8], length: usize| {
            part[..length].copy_from_slice(&floats[..length]);
            floats = &floats[length..];
        };
        for pupil in &mut self.pupils {
            pupil.model.sides.iter_mut().for_each(|it| restore(bytes_of_mut(it), side));
            pupil.model.refresh();
        }
        self.optimisers().for_each(|it| restore(cast_slice_mut(&mut it.moments), 2 * side));
        self.optimisers().for_each(|it| restore(bytes_of_mut(&mut *it.axes), axes));
        Ok(())
    }

    fn optimisers(&mut self) -> impl Iterator<Item = &mut Optimiser> {
        self.pupils.iter_mut().flat_map(|it| &mut it.optimisers).chain(&mut self.shared)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Rule;
    use crate::train::model::Model;
    use crate::train::pupil::{Anchor, Pupil};
    use crate::train::trainer::Descent;

    #[test]
    fn a_checkpoint_of_version_1_gives_each_side_all_but_its_spreads() {
        let count = offset_of!(Side, spreads) / size_of::<f32>();
        let sides = [vec![-1f32; count], vec![-2.0; count]].concat();
        let moments = [vec![[3f32, 4.0]; count], vec![[5.0, 6.0]; count]].concat();
        let numbers = [cast_slice(&[9u32, 7]), cast_slice(&sides), cast_slice(&moments)].concat();
        let mut file = [MAGIC, &[1], &numbers].concat();
        file.extend(crc32fast::hash(&file).to_le_bytes());

        let pupil = Pupil::new(Model::random(Rule::Renju, 1), Anchor::Start);
        let mut trainer =
            Trainer::new(vec![pupil], Descent { epochs: 8, rate: 0.0, share: 0.0, seed: 0 });
        trainer.resume(&file, 9).unwrap();
        let (white, pupil) = (Side::PARAMETERS, &trainer.pupils[0]);
        let places = [0, count - 1, count, white, white + count - 1, white + count];
        let found = places.map(|at| {
            [pupil.model.parameters()[at], pupil.optimisers[at / white].moments[at % white][1]]
        });
        let expected = [[-1, 4], [-1, 4], [0, 0], [-2, 6], [-2, 6], [0, 0]];
        assert_eq!((trainer.epoch, found.map(|it| it.map(|float| float as i32))), (7, expected));
    }
}
