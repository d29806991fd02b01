//! VCF and VCT proofs, and their checker.
