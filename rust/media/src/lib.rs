//! Luanti's textures and models: bytes in, plain data out.
