// GCC's headers, and all that differs between GCC 11 and 16.
#ifndef UNHEAP_COMPAT_H
#define UNHEAP_COMPAT_H

// GCC's own headers forbid names that these use, so these come first.
#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "gcc-plugin.h"

#include "bversion.h"
#include "tree.h"
#include "gimple.h"
#include "tree-pass.h"
#include "context.h"
#include "ssa.h"
#include "cgraph.h"
#include "diagnostic.h"
#include "fold-const.h"
#include "sreal.h"
#include "stor-layout.h"
#include "attribs.h"
#include "calls.h"
#include "cfganal.h"
#include "cfgexpand.h"
#include "cfghooks.h"
#include "cfgloop.h"
#include "debug.h"
#include "gimple-iterator.h"
#include "gimple-fold.h"
#include "gimple-walk.h"
#include "gimplify.h"
#include "gimplify-me.h"
#include "opts.h"
#include "output.h"
#include "target.h"
#include "toplev.h"
#include "tree-cfg.h"
#include "tree-cfgcleanup.h"
#include "tree-dfa.h"
#include "tree-eh.h"
#include "tree-inline.h"
#include "tree-into-ssa.h"
#include "tree-ssa.h"
#include "varasm.h"
#if BUILDING_GCC_MAJOR >= 12
#include "value-query.h"
#endif
#include "alloc-pool.h"
#include "symbol-summary.h"
#if BUILDING_GCC_MAJOR >= 14
#include "ipa-cp.h"
#endif
#include "ipa-prop.h"
#include "ipa-fnsummary.h"

// From lto-streamer.h, which Debian's GCC 11 cannot include.
void lto_record_renamed_decl(lto_file_decl_data *, const char *, const char *);

inline tree end_of_life(tree variable)
{
#if BUILDING_GCC_MAJOR >= 14
    return build_clobber(TREE_TYPE(variable), CLOBBER_STORAGE_END);
#elif BUILDING_GCC_MAJOR >= 12
    return build_clobber(TREE_TYPE(variable), CLOBBER_EOL);
#else
    return build_clobber(TREE_TYPE(variable));
#endif
}

inline void silence(tree node)
{
#if BUILDING_GCC_MAJOR >= 12
    suppress_warning(node);
#else
    TREE_NO_WARNING(node) = 1;
#endif
}

// Only the statement's own flag: one kept by location would silence the user's statements there too.
inline void silence(gimple *statement)
{
    statement->no_warning = 1;
}

// As -w does. Returns the setting that it replaces.
inline bool inhibit_all_warnings(bool inhibit)
{
#if BUILDING_GCC_MAJOR >= 14
    std::swap(global_dc->m_inhibit_warnings, inhibit);
#else
    std::swap(global_dc->dc_inhibit_warnings, inhibit);
#endif
    return inhibit;
}

// What GCC knows of an integer wherever it is used.
inline bool known_range(tree name, wide_int *low, wide_int *high)
{
#if BUILDING_GCC_MAJOR >= 12
    int_range_max range;
    if (!get_global_range_query()->range_of_expr(range, name) || range.undefined_p())
        return false;
    *low = range.lower_bound();
    *high = range.upper_bound();
    return true;
#else
    return get_range_info(name, low, high) == VR_RANGE;
#endif
}

inline gimple *last_statement(basic_block bb)
{
    return gsi_stmt(gsi_last_nondebug_bb(bb));
}

inline bool is_object_size(gimple *statement)
{
#if BUILDING_GCC_MAJOR >= 12
    if (gimple_call_builtin_p(statement, BUILT_IN_DYNAMIC_OBJECT_SIZE))
        return true;
#endif
    return gimple_call_builtin_p(statement, BUILT_IN_OBJECT_SIZE);
}

inline attribute_spec function_attribute(const char *name, int least, int most,
                                         decltype(attribute_spec::handler) handler)
{
    return {name, least, most, true, false, false, false, handler, nullptr};
}

#endif
