"""The async engine: table sessions, clocks and the bank. It knows nothing of Discord."""
