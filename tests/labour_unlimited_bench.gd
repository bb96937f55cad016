extends "labour_bench.gd"
## The same with the budget lifted.
## setting: fortress_cpu_share = 1
## setting: fortress_step_budget = 100
