//! The sizes past which input is refused.

/// Errors in one catalog.
pub const MAX_ERRORS: usize = 50_000;

/// Bytes in one file.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// Levels of nesting in a YAML document or a message.
pub const MAX_DEPTH: usize = 128;

/// Bytes of memory that the aliases of one file may expand to.
pub const MAX_ALIAS_BYTES: usize = 64 << 20;

/// Codes that all sets and operations name together, counting a set's codes at each use.
pub const MAX_MEMBERSHIPS: usize = 1_000_000;
