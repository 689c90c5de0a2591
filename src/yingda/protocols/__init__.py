"""The wire protocols, as I/O-free encoders and decoders, each with a client."""
