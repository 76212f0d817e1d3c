// Steers how a link is split for parallel code generation.
#ifndef UNHEAP_PARTITIONS_H
#define UNHEAP_PARTITIONS_H

// To be called after the last IPA pass of the link's serial step.
void steer_partitions();

// For the compiler of a partition.
void collect_garbage_sooner();

#endif
