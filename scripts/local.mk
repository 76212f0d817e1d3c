## unheap-gcc.
