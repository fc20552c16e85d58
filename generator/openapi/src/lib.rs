//! Writes, reads and verifies the OpenAPI side of a Faultbook catalog.
