"""Many users at once on the `serve` command, with every reply checked; then the same server while its model hangs.

python -m benchmarks.service_load [--requests 5000] [--users 50] [--seed 1]
"""
