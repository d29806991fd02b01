//! The state of a training run between two epochs: a magic line, a version, the run's
//! fingerprint, the epoch, the parameters, their moments, and a CRC-32 of all that.

use anyhow::{Context, Result, ensure};
use bytemuck::{cast_slice, cast_slice_mut};

use super::fit::Trainer;

const MAGIC: &[u8] = b"shisan checkpoint\n";
const VERSION: u8 = 1;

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
            version == VERSION,
            "it has format version {version}, and this release reads {VERSION}"
        );
        let (rest, _) = rest
            .split_last_chunk()
            .filter(|(_, sum)| {
                u32::from_le_bytes(**sum) == crc32fast::hash(&file[..file.len() - 4])
            })
            .context("it is damaged")?;
        let bytes = size_of_val(self.model.parameters());
        let (epoch, floats) = rest
            .strip_prefix(&fingerprint.to_le_bytes())
            .and_then(<[u8]>::split_first_chunk)
            .filter(|(_, floats)| floats.len() == 3 * bytes)
            .context("it belongs to a run with other games, weights or settings")?;
        self.epoch = u32::from_le_bytes(*epoch);
        cast_slice_mut(self.model.parameters_mut()).copy_from_slice(&floats[..bytes]);
        cast_slice_mut(&mut self.moments).copy_from_slice(&floats[bytes..]);
        self.model.refresh();
        Ok(())
    }
}
