## libunheap.
