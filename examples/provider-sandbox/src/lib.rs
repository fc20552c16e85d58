//! Local HTTP servers that speak the payment providers' protocols and can be told to fail.
