//! Typed API failures from one catalog: a wrong error does not compile.
