//! The tunable numbers of the search. Depths are in 64ths of a ply, surprises in 64ths of a
//! nat, and margins in units of the score.

/// A parameter's name, and the values that it may take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Range {
    pub(crate) name: &'static str,
    pub(crate) min: i32,
    pub(crate) max: i32,
}

/// Why a parameter was not set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ParameterError {
    #[error("there is no search parameter named {0:?}")]
    Unknown(String),
    #[error("{name} must be from {min} to {max}")]
    OutOfRange { name: &'static str, min: i32, max: i32 },
}

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $default:literal in $min:literal..=$max:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct Parameters {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Default for Parameters {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Parameters {
            pub(crate) fn all_mut(&mut self) -> impl Iterator<Item = (Range, &mut i32)> {
                [$((Range { name: stringify!($name), min: $min, max: $max }, &mut self.$name),)*]
                    .into_iter()
            }
        }
    };
}

parameters! {
    /// Half the width of the first window at the root.
    aspiration = 46 in 5..=100;
    /// A score from the table still settles a node that is this much deeper.
    table_slack = 46 in 0..=128;
    /// A value this far above beta ends the node.
    cutoff_margin = -28 in -100..=140;
    /// The growth of that margin with each ply.
    cutoff_margin_per_ply = 38 in 10..=160;
    /// Its growth when the opponent threatens to win.
    cutoff_margin_threatened = 89 in -50..=250;
    /// Its growth with each step of the downside.
    cutoff_margin_per_downside = 48 in 0..=140;
    /// What each such step adds to the growth with each ply.
    cutoff_growth_per_downside = 6 in 0..=40;
    /// The depth past the last ply to which a lead is tested, for each such step.
    overrun_per_downside = 22 in 0..=80;
    /// The depth that a node loses for a lead as large as its downside.
    lead_reduction = 69 in 0..=160;
    /// The same for a value that is as far below beta as its upside.
    deficit_reduction = 51 in 0..=160;
    /// A value this far below alpha ends a shallow node.
    futility_margin = -79 in -200..=400;
    /// The growth of that margin with each ply.
    futility_margin_per_ply = 81 in 20..=300;
    /// Its growth with each step of the upside.
    futility_margin_per_upside = 50 in 0..=160;
    /// What each such step adds to the growth with each ply.
    futility_growth_per_upside = 9 in 0..=50;
    /// Taken off that margin where a cutoff is expected.
    futility_allowance = 66 in 0..=240;
    /// The depth of a search whose lead over beta counts half.
    tempering = 120 in 0..=400;
    /// The depth that a node loses for having no move from the table.
    unexplored_reduction = 80 in 0..=128;
    /// The number of moves that are never pruned for coming late, in 16ths.
    move_count = 45 in 16..=160;
    /// The growth of that number with each ply.
    move_count_per_ply = 23 in 4..=64;
    /// Its growth with each step of the upside.
    move_count_per_upside = 9 in 0..=40;
    /// A move more surprising than this is pruned.
    surprise_limit = 204 in 80..=400;
    /// The growth of that limit with each ply.
    surprise_limit_per_ply = 33 in 0..=64;
    /// Its growth with each step of the upside.
    surprise_limit_per_upside = 10 in 0..=80;
    /// Its fall for each 64 by which the value is below alpha.
    surprise_limit_per_deficit = 31 in 0..=80;
    /// Its fall where a cutoff is expected.
    surprise_limit_cut = 23 in 0..=120;
    /// Its growth on the principal variation.
    surprise_limit_principal = 42 in 0..=160;
    /// The number of losing moves after which a node is taken for lost, without a proof.
    hopeless_count = 8 in 2..=40;
    /// The growth of that number with each ply.
    hopeless_count_per_ply = 3 in 0..=12;
    /// The reduction for the product of the logarithms of depth and move number.
    late_reduction = 29 in 0..=64;
    /// The reduction for each nat of surprise.
    surprise_reduction = 18 in 0..=96;
    /// Taken off every reduction.
    reduction_allowance = 101 in -32..=160;
    /// The further reduction where a cutoff is expected.
    cut_node_reduction = 96 in 0..=160;
    /// Taken off reductions on the principal variation.
    principal_allowance = 34 in 0..=160;
    /// Taken off reductions at the root.
    root_allowance = 71 in 0..=160;
    /// Taken off reductions after a move that swung the value far.
    swing_allowance = 64 in 0..=160;
    /// The depth that later moves lose once a move has raised alpha.
    improved_reduction = 15 in 0..=128;
    /// The depth that a reduced move's second search gains for each 64 by which it beat alpha.
    promise_extension = 36 in 0..=96;
    /// The depth that an answer to a threat gets back.
    defence_extension = 50 in 0..=60;
    /// The depth that each answer but the first loses again.
    defence_reduction = 44 in 0..=128;
    /// The depth that a four gets back.
    four_extension = 25 in 0..=48;
    /// The depth that the block of a four uses up.
    block_cost = 18 in 0..=64;
    /// The prior that the best history is worth.
    history_weight = 154 in 0..=300;
    /// The same for the history of replies to the last stone.
    reply_weight = 124 in 0..=200;
    /// The same for the history of moves that follow the side's own last stone.
    follow_up_weight = 33 in 0..=200;
    /// The same for the opponent's history: a point that he needs is worth taking first.
    rival_weight = 71 in 0..=200;
    /// The prior that a point gains when the opponent has just refuted another move there.
    refutation_bonus = 115 in 0..=300;
    /// The weight, in 64ths, of the correction for positions with the same last two stones.
    correction_by_moves = 60 in 0..=96;
    /// The same for positions in which the side that has just moved has the same stones.
    correction_by_stones = 32 in 0..=96;
    /// The same for positions with fours to be made on the same lines.
    correction_by_fours = 40 in 0..=96;
    /// A move searched at least this deep is left to the thread that has begun on it.
    claimed_depth = 256 in 0..=1024;
    /// Added to the helper threads' `reduction_allowance`: they see what the first thread skips.
    helper_allowance = 56 in 0..=200;
    /// The most fours in a row that the search for a VCF plays.
    vcf_fours = 11 in 2..=20;
    /// In renju, White's trapping moves are raised towards this far below the best prior.
    trap_surprise = 64 in 0..=400;
    /// What it costs Black, on a full board, to be bound to run out of legal points.
    running_out = 600 in 0..=2000;
}

impl Parameters {
    pub(crate) fn set(&mut self, name: &str, value: i32) -> Result<(), ParameterError> {
        let (Range { name, min, max }, slot) = self
            .all_mut()
            .find(|(range, _)| range.name == name)
            .ok_or_else(|| ParameterError::Unknown(name.to_owned()))?;
        if !(min..=max).contains(&value) {
            return Err(ParameterError::OutOfRange { name, min, max });
        }
        *slot = value;
        Ok(())
    }
}
