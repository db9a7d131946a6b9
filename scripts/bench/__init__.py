"""The benchmarks that `scripts/benchmark.py` runs, and their parts.

The benchmarks, each with a function that takes its command line:

    peers        xword-cp against other programs, with `contenders`, `report` and `plots`
    suite, api   this checkout against another installation, with `workloads`
    overhead     start-up, writing files and streaming
    scaling      more cores and a cluster; `units` has the cluster's own costs
    design, crisscross, search, editor    the commands of those names

What they share:

    commands     the installations of xword-cp, and running their commands in turn
    measure      the time and memory of one process
    tables       printing a table
    browser      headless Chromium

Programs that run as processes of their own, and so import nothing from here:

    naive            the baseline, plain backtracking
    timed_search     xword-cp's search alone, with its nodes
    timed_call       one call of the API
    run_blacksquare  a peer that has no command
"""
