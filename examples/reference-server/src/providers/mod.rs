//! The payment providers' clients, behind one trait.
