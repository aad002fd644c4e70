//! What would take seconds of real time, on a paused clock, and addresses that loopback lacks.

mod admission;
mod handshake;
mod listen;
mod port_sharing;
mod relay;
