"""The games, as pure state machines: no I/O, no clock and no random source. Private."""
