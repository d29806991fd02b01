//! The Gomocup protocol.
