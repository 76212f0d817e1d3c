## unheap-report.
