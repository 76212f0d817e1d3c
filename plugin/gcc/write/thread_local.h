// How the user's code reaches the thread-local variables that unheap adds.
#ifndef UNHEAP_THREAD_LOCAL_H
#define UNHEAP_THREAD_LOCAL_H

#include "write.h"

tls_model thread_local_model(tree decl);

// False only for code that is compiled for an executable.
bool may_be_in_shared_object();

// Whether GCC may keep DECL's address across a call, after which a coroutine may be on another thread.
bool may_keep_address(tree decl);

#endif
