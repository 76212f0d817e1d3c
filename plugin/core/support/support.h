/* What every stage uses, and none owns. Nothing here knows of allocations. */
#ifndef UNHEAP_SUPPORT_H
#define UNHEAP_SUPPORT_H

#include "arena.h"
#include "budget.h"
#include "check.h"
#include "components.h"
#include "extent.h"
#include "integers.h"
#include "list.h"
#include "sets.h"

#endif
