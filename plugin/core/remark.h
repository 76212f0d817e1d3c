/* The words for each decision, and the recorded form of them. docs/formats.md describes that form. */
#ifndef UNHEAP_REMARK_H
#define UNHEAP_REMARK_H

#include "../../runtime/counting.h"
#include "unit.h"

typedef LIST(const struct site *) site_list;
typedef LIST(char) byte_list;

/* The sites of FUNCTION that get a remark, in source order. The caller clears the list. */
site_list remark_sites(const struct ir_function *function);

/* The caller frees each of these texts. */
char *remark_text(const struct ir_function *function, const struct site *site);
char *remark_advice(const struct site *site); /* Or NULL. */

/* The notes that follow the remark. */
const struct reason *remark_chain(const struct site *site);

const char *state_name(enum escape_state state);
enum unheap_home counted_home(const struct ir_function *function, const struct site *site);

void record_begin(byte_list *record, const char *directory);
void record_site(byte_list *record, const struct ir_function *function, const struct site *site);
void record_note(byte_list *record, const char *file, unsigned line, unsigned column, const char *text);
void record_end(byte_list *record);

/* A site's identity in profiles and records. Only a file's own name counts, so builds may move. */
uint64_t site_id(const struct site_name *name);

/* A site of the profile that should be among UNIT's and is not; or NULL. */
const struct profile_site *profile_stale_site(const struct unit *unit);

#endif
