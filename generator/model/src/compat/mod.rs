//! Compares two versions of a catalog.
