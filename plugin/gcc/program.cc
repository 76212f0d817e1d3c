#include "program.h"

program_view *program;
unheap_options options;

program_view::program_view()
{
    core.options = options;
    core.host = {lower_function, name_site, make_scalars, split_escapes, can_inline, inline_calls};
    program = this;
}

program_view::~program_view()
{
    forget_inlined_calls();
    unit_clear(&core);
    program = nullptr;
}

const char *program_view::keep(const std::string &text)
{
    texts.emplace_back(new std::string(text));
    return texts.back()->c_str();
}

void load_body(cgraph_node *node)
{
    // Inlining runs as a pass of its own, whose end would close this pass's -fopt-info stream.
    bool reopens = dump_enabled_p() && node->ipa_transforms_to_apply.exists();
    if (reopens)
        g->get_dumps()->dump_finish(current_pass->static_pass_number);
    node->get_body();
    if (reopens)
        g->get_dumps()->dump_start(current_pass->static_pass_number, &dump_flags);
}

function_scope::function_scope(const ir_function *function)
{
    cgraph_node *node = node_of(function);
    if (program->after_inlining)
        load_body(node);
    push_cfun(DECL_STRUCT_FUNCTION(node->decl));
}

function_scope::~function_scope()
{
    pop_cfun();
}
