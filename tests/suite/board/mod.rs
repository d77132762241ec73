//! The board, and what doors ask of a BBS.

mod services;
