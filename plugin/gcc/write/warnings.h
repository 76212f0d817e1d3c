#ifndef UNHEAP_WARNINGS_H
#define UNHEAP_WARNINGS_H

#include "write.h"

// -Wstack-protector is then silent about DECL.
void note_frame_bytes(tree decl);

#endif
