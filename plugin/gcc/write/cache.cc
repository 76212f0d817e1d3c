// Sends the calls that stay on the heap through the thread cache of runtime/cache. This comes after all of
// GCC's passes on GIMPLE, so those still see malloc and free, with all that they know of them.
#include "../read/read.h"
#include "embedded.h"
#include "request.h"
#include "thread_local.h"

#include "../../../runtime/cache/sizes.h"

namespace
{

const allocator called_by_pointer[] = {ALLOCATOR_MALLOC, ALLOCATOR_CALLOC,  ALLOCATOR_REALLOC,
                                       ALLOCATOR_STRDUP, ALLOCATOR_STRNDUP, ALLOCATOR_FREE};

// A pointer to a function that takes a struct is a method, and is not worth a test.
bool may_point_to(tree function_type, allocator candidate)
{
    if (!prototype_p(function_type) || type_letters(function_type) != allocator_type(candidate))
        return false;
    tree first = TREE_VALUE(TYPE_ARG_TYPES(function_type));
    return !POINTER_TYPE_P(first) || VOID_TYPE_P(TREE_TYPE(first)) ||
           (candidate != ALLOCATOR_FREE && INTEGRAL_TYPE_P(TREE_TYPE(first)));
}

bool is_address_taken(allocator function)
{
    symtab_node *node = symtab_node::get_for_asmname(get_identifier(allocator_symbol(function)));
    for (; node; node = node->next_sharing_asm_name)
        if (node->address_taken && is_library(node->decl))
            return true;
    return false;
}

// The bytes that a call of malloc or calloc asks for, if the cache may hold that many and inlined code can
// serve them; or null.
tree inlinable_size(gcall *call, allocator called)
{
    tree size = gimple_call_arg(call, 0);
    if (called == ALLOCATOR_CALLOC) {
        tree each = gimple_call_arg(call, 1);
        if (TREE_CODE(size) != INTEGER_CST || TREE_CODE(each) != INTEGER_CST)
            return NULL_TREE;
        widest_int total = wi::to_widest(size) * wi::to_widest(each);
        return wi::leu_p(total, int{CACHE_LARGEST_SMALL}) ? size_constant(total.to_shwi()) : NULL_TREE;
    }
    bool is_large = TREE_CODE(size) == INTEGER_CST && compare_tree_int(size, CACHE_LARGEST_SMALL) > 0;
    return is_large ? NULL_TREE : size;
}

// What a function reaches less often is mostly its way out after an error. Measured: inlining there too
// gained no time.
bool is_often_reached(basic_block bb)
{
    return bb->count.to_sreal_scale(ENTRY_BLOCK_PTR_FOR_FN(cfun)->count).to_double() >= 1.0 / 3;
}

// Saving the jump makes up for some of the tests that a cache which stands aside costs.
tree without_plt(allocator function)
{
    return embedded(allocator_symbol(function));
}

// Such a program may never set up thread-local storage. Only GCC's driver is given these options.
bool lacks_start_files()
{
    static const char *const given = getenv("COLLECT_GCC_OPTIONS");
    return given && (strstr(given, "'-nostdlib'") || strstr(given, "'-nostartfiles'"));
}

class cache_writer
{
  public:
    bool has_split = false;

    void rewrite(gcall *call)
    {
        tree decl = gimple_call_fndecl(call);
        if (!decl) {
            test_pointer(call);
        } else if (libc_concerns_cache(symbol_of(decl), type_letters(gimple_call_fntype(call)).c_str())) {
            precede(call, symbol_of(decl));
        } else if (allocator called = is_library(decl) ? allocator_named(symbol_of(decl)) : ALLOCATOR_NONE) {
            // GCC may have made this call late. With a node, the routine's reference is as strong as it was.
            cgraph_node::get_create(decl);
            if (has_routine(allocator_symbol(called)))
                replace(call, called, gimple_call_builtin_p(call, BUILT_IN_NORMAL));
        }
    }

  private:
    const bool is_guarded = may_be_in_shared_object();

    std::string routine_name(const std::string &name) const
    {
        return (is_guarded ? "guarded_cache_" : "cache_") + name;
    }

    bool has_routine(const std::string &name) const
    {
        return can_embed(routine_name(name).c_str()) &&
               (!is_guarded || (can_embed("open_library") && can_embed("close_library")));
    }

    tree routine(allocator called) const
    {
        if (is_guarded && called != ALLOCATOR_FREE) {
            embedded("open_library");
            embedded("close_library");
        }
        return embedded(routine_name(allocator_symbol(called)).c_str());
    }

    void precede(gcall *call, const std::string &symbol)
    {
        if (!has_routine("before_" + symbol) ||
            gimple_call_num_args(call) + 1 != unsigned(list_length(TYPE_ARG_TYPES(gimple_call_fntype(call)))))
            return;
        builder(call).call(embedded(routine_name("before_" + symbol).c_str()), arguments_of(call));
        has_split = true;
    }

    // Inlined code needs registers that a call would not, and must find the running thread's own word.
    bool is_worth_inlining(gcall *call) const
    {
        basic_block bb = gimple_bb(call);
        bool runs_once =
            cgraph_node::get(cfun->decl)->frequency <= NODE_FREQUENCY_EXECUTED_ONCE && !bb_loop_depth(bb);
        return !is_guarded && optimize_bb_for_speed_p(bb) && is_often_reached(bb) && !runs_once &&
               !stmt_ends_bb_p(call) && !gimple_call_must_tail_p(call) && !cfun->calls_setjmp &&
               !cfun->has_nonlocal_label && !has_frame_limit() &&
               !may_keep_address(embedded("unheap_v2_cache_thread"));
    }

    void replace(gcall *call, allocator called, bool has_right_types)
    {
        bool inlines = has_right_types && is_worth_inlining(call);
        bool takes = (called == ALLOCATOR_MALLOC || called == ALLOCATOR_CALLOC) && gimple_call_lhs(call);
        if (inlines && called == ALLOCATOR_FREE) {
            release_inline(call);
        } else if (tree size = inlines && takes ? inlinable_size(call, called) : NULL_TREE) {
            take_inline(call, called, size);
        } else {
            gimple_call_set_fndecl(call, routine(called));
            update_stmt(call);
        }
    }

    // In the place of CALL, and so a tail call if that is one.
    static tree call_instead(builder &code, gcall *call, tree function, const std::vector<tree> &arguments)
    {
        tree result = code.call(function, arguments);
        gimple_call_set_tail(as_a<gcall *>(code.last()), gimple_call_tail_p(call));
        return result;
    }

    void take_inline(gcall *call, allocator called, tree size)
    {
        builder code(call);
        tree block = create_tmp_reg(ptr_type_node, "block");
        auto served = [&](builder &arm, const std::vector<tree> &taken) {
            initialize(arm, call, called, taken[0], size);
            arm.assign(block, taken[0]);
        };
        auto missed = [&](builder &arm, const std::vector<tree> &) {
            arm.assign(block, called == ALLOCATOR_MALLOC
                                  ? call_instead(arm, call, embedded("cache_malloc_missed"), {size})
                                  : call_instead(arm, call, routine(called), arguments_of(call)));
        };
        auto as_written = [&](builder &arm, const std::vector<tree> &) {
            arm.assign(block, call_instead(arm, call, without_plt(called), arguments_of(call)));
        };
        inline_embedded(code,
                        called == ALLOCATOR_MALLOC ? "cache_inline_take" : "cache_inline_take_for_calloc",
                        {size}, {served, missed, as_written});
        replace_statement(call, block);
        has_split = true;
    }

    void release_inline(gcall *call)
    {
        builder code(call);
        auto missed = [&](builder &arm, const std::vector<tree> &) {
            call_instead(arm, call, embedded("cache_free_missed"), arguments_of(call));
        };
        auto as_written = [&](builder &arm, const std::vector<tree> &) {
            call_instead(arm, call, without_plt(ALLOCATOR_FREE), arguments_of(call));
        };
        inline_embedded(code, "cache_inline_release", arguments_of(call), {missed, as_written});
        remove_statement(call);
        has_split = true;
    }

    // The pointer itself stays as it is, so it compares as before.
    void test_pointer(gcall *call)
    {
        tree type = gimple_call_fntype(call);
        if (!type || stmt_ends_bb_p(call) || gimple_call_must_tail_p(call) || gimple_call_chain(call) ||
            cfun->calls_setjmp || TREE_CODE(gimple_call_fn(call)) != SSA_NAME || TYPE_ATTRIBUTES(type))
            return;
        for (allocator candidate : called_by_pointer) {
            const char *symbol = allocator_symbol(candidate);
            if (!may_point_to(type, candidate) || !has_routine(symbol))
                continue;
            profile_probability chance = is_address_taken(candidate) ? profile_probability::likely()
                                                                     : profile_probability::very_unlikely();
            replace(call_directly_if_equal(call, embedded(symbol), chance), candidate,
                    is_address_taken(candidate));
            has_split = true;
            return;
        }
    }
};

} // namespace

bool uses_cache(tree function)
{
    return options_use_cache(&options) && !stand_down_cause(function) && !thread_locals_crash_gcc() &&
           !lacks_start_files();
}

void write_cache()
{
    set_embedded("cache_bound", options.thread_cache);
    cache_writer writer;
    std::vector<gimple *> calls = statements_where(is_gimple_call);
    // From the last back, so that splitting a long bb stays cheap.
    for (auto call = calls.rbegin(); call != calls.rend(); ++call)
        if (!gimple_call_internal_p(*call))
            writer.rewrite(as_a<gcall *>(*call));
    if (writer.has_split)
        finish_late_edits();
    define_embedded();
}
