"""Running a search in pieces, on one thread, on many, or on a cluster.

The `scheduler` deals out `units` of work, and one of the `executors`, or a `cluster`, gets them
done. Until the first fill, the `race` says which kind of search each unit is.
"""
