//! Turns an existing list of errors into a Faultbook catalog.
