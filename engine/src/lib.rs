//! Rules and search for the tic-tac-toe family.
