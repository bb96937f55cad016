extends "labour_bench.gd"
## The same at the step of a world that `cargo xtask run` serves.
## setting: dedicated_server_step = 0.03
