//! Drives a real `noughts` process from outside.
