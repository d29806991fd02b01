//! The m,n,k game, Reversi and Go.
