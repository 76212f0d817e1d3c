// A plugin that only unheap's own build loads. It writes the unit that GCC compiles as the tables of
// recording.h, and fails on whatever they cannot say. Its one argument is the file to write.
#include "../unit/compat.h"

#include "recording.h"

int plugin_is_GPL_compatible;

namespace
{

using std::string;
using std::to_string;
using texts = std::vector<string>;

std::map<string, size_t> symbol_indexes;
texts symbol_texts;

[[noreturn]] void refuse(const char *what)
{
    fatal_error(input_location, "unheap cannot embed %s", what);
}

string braces(const texts &items, const char *separator = ", ")
{
    string text;
    for (const string &item : items)
        text += (text.empty() ? "" : separator) + item;
    return "{" + text + "}";
}

string name_of(tree decl)
{
    const char *name = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(decl));
    return name + (*name == '*');
}

size_t index_of_symbol(tree decl)
{
    if (VAR_P(decl) ? !is_global_var(decl) : TREE_CODE(decl) != FUNCTION_DECL)
        refuse("a string literal, or a local variable that lives in memory");
    auto added = symbol_indexes.emplace(name_of(decl), symbol_texts.size());
    symbol_texts.resize(symbol_indexes.size());
    return added.first->second;
}

string type_text(tree type)
{
    bool is_checked = TREE_CODE(type) == COMPLEX_TYPE;
    tree number = is_checked ? TREE_TYPE(type) : type;
    if (VOID_TYPE_P(type))
        return "{}";
    if (POINTER_TYPE_P(type))
        return "{POINTER, 0, false}";
    if (!INTEGRAL_TYPE_P(number) || TYPE_PRECISION(number) > HOST_BITS_PER_WIDE_INT)
        refuse("a value that is neither a pointer nor an integer of up to 64 bits");
    const char *form = is_checked ? "CHECKED" : TREE_CODE(type) == BOOLEAN_TYPE ? "BOOLEAN" : "INTEGER";
    return braces({form, to_string(TYPE_PRECISION(number)), TYPE_UNSIGNED(number) ? "true" : "false"});
}

string constant_text(tree type, int64_t value)
{
    return braces({"CONSTANT", type_text(type), value == INT64_MIN ? "INT64_MIN" : to_string(value)});
}

class body_recorder
{
  public:
    string record()
    {
        for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter; parameter = DECL_CHAIN(parameter))
            index_of(parameter);
        std::vector<int> order(n_basic_blocks_for_fn(cfun));
        order.resize(pre_and_rev_post_order_compute(nullptr, order.data(), false));
        for (int index : order)
            block_indexes.emplace(index, block_indexes.size());
        texts blocks;
        blocks.reserve(order.size());
        for (int index : order)
            blocks.push_back(record(BASIC_BLOCK_FOR_FN(cfun, index)));
        return "\n" + braces(blocks, ",\n");
    }

  private:
    std::map<const void *, size_t> locals;
    std::map<int, size_t> block_indexes;
    texts statements;

    size_t index_of(const void *local)
    {
        return locals.emplace(local, locals.size()).first->second;
    }

    string local(const void *key, tree type)
    {
        return braces({"LOCAL", type_text(type), to_string(index_of(key))});
    }

    void add(const char *form, size_t code, const texts &operands)
    {
        statements.push_back(braces({form, to_string(code), braces(operands)}));
    }

    static tree parameter_in(tree value)
    {
        bool is_initial = TREE_CODE(value) == SSA_NAME && SSA_NAME_IS_DEFAULT_DEF(value);
        if (is_initial && TREE_CODE(SSA_NAME_VAR(value)) != PARM_DECL)
            refuse("a use of an unset variable");
        return is_initial ? SSA_NAME_VAR(value) : NULL_TREE;
    }

    string operand(tree value)
    {
        if (!value)
            return "{}";
        if (TREE_CODE(value) == SSA_NAME)
            return local(parameter_in(value) ? parameter_in(value) : value, TREE_TYPE(value));
        if (TREE_CODE(value) == INTEGER_CST)
            return constant_text(TREE_TYPE(value), TREE_INT_CST_LOW(value));
        if (TREE_CODE(value) != ADDR_EXPR)
            refuse(get_tree_code_name(TREE_CODE(value)));
        place at = locate(TREE_OPERAND(value, 0));
        return at.offset ? sum(at.pointer, constant_text(sizetype, at.offset)) : at.pointer;
    }

    string sum(const string &pointer, const string &bytes)
    {
        string result = local(create_tmp_var_raw(ptr_type_node), ptr_type_node);
        add("COMPUTE", POINTER_PLUS_EXPR, {result, pointer, bytes});
        return result;
    }

    struct place {
        string pointer;
        int64_t offset;
    };

    place locate(tree reference)
    {
        poly_int64 bits = 0;
        poly_int64 position = 0;
        tree varying = NULL_TREE;
        machine_mode mode = VOIDmode;
        int ignored = 0;
        tree base =
            get_inner_reference(reference, &bits, &position, &varying, &mode, &ignored, &ignored, &ignored);
        place at = {"", position.to_constant() / BITS_PER_UNIT};
        if (TREE_CODE(base) == MEM_REF) {
            at.pointer = operand(TREE_OPERAND(base, 0));
            at.offset += mem_ref_offset(base).force_shwi().to_constant();
        } else {
            at.pointer = braces({"ADDRESS", type_text(ptr_type_node), to_string(index_of_symbol(base))});
        }
        if (varying) {
            gimple_seq steps = nullptr;
            varying = force_gimple_operand(unshare_expr(varying), &steps, true, NULL_TREE);
            for (gimple_stmt_iterator step = gsi_start(steps); !gsi_end_p(step); gsi_next(&step))
                record(gsi_stmt(step));
            at.pointer = sum(at.pointer, operand(varying));
            gimple_seq_discard(steps);
        }
        return at;
    }

    void access(const char *form, tree value, tree reference)
    {
        if (contains_bitfld_component_ref_p(reference) || TREE_CODE(reference) == BIT_FIELD_REF)
            refuse("a bit-field");
        int flags =
            (TREE_THIS_VOLATILE(reference) ? recording::VOLATILE_ACCESS : 0) |
            (get_alias_set(reference) == get_alias_set(TREE_TYPE(reference)) && get_alias_set(reference) != 0
                 ? 0
                 : recording::ALIASES_ANYTHING);
        place at = locate(reference);
        add(form, flags, {operand(value), at.pointer, constant_text(sizetype, at.offset)});
    }

    void record_assignment(gassign *assignment)
    {
        tree target = gimple_assign_lhs(assignment);
        tree source = gimple_assign_rhs1(assignment);
        tree_code code = gimple_assign_rhs_code(assignment);
        if (gimple_store_p(assignment)) {
            access("STORE", source, target);
        } else if (gimple_assign_load_p(assignment)) {
            access("LOAD", target, source);
        } else if (code == REALPART_EXPR || code == IMAGPART_EXPR) {
            add("COMPUTE", code, {operand(target), operand(TREE_OPERAND(source, 0))});
        } else {
            texts operands;
            for (unsigned i = 0; i < gimple_num_ops(assignment); i++)
                operands.push_back(operand(gimple_op(assignment, i)));
            add("COMPUTE", gimple_assign_single_p(assignment) ? NOP_EXPR : code, operands);
        }
    }

    void record_call(gcall *call)
    {
        texts operands = {operand(gimple_call_lhs(call))};
        for (unsigned i = 0; i < gimple_call_num_args(call); i++)
            operands.push_back(operand(gimple_call_arg(call, i)));
        tree callee = gimple_call_fndecl(call);
        if (gimple_call_internal_p(call))
            add("CALL_INTERNAL", gimple_call_internal_fn(call), operands);
        else if (gimple_call_builtin_p(call, BUILT_IN_NORMAL))
            add("CALL_BUILTIN", DECL_FUNCTION_CODE(callee), operands);
        else if (callee && !stdarg_p(TREE_TYPE(callee)))
            add("CALL", index_of_symbol(callee), operands);
        else if (!callee && parameter_in(gimple_call_fn(call)) && !gimple_call_lhs(call))
            add("CALL_ARM", index_of(parameter_in(gimple_call_fn(call))),
                texts(operands.begin() + 1, operands.end()));
        else
            refuse("a variadic call, or one through a pointer that is not a parameter without a result");
    }

    void record_opaque(gasm *nothing)
    {
        if (*gimple_asm_string(nothing) || gimple_asm_volatile_p(nothing) ||
            gimple_asm_noutputs(nothing) != 1 || gimple_asm_ninputs(nothing) != 1 ||
            gimple_asm_nclobbers(nothing))
            refuse("assembly, but for an empty one that hides one value");
        add("OPAQUE", 0,
            {operand(TREE_VALUE(gimple_asm_output_op(nothing, 0))),
             operand(TREE_VALUE(gimple_asm_input_op(nothing, 0)))});
    }

    void record(gimple *statement)
    {
        if (gimple_has_location(statement))
            input_location = gimple_location(statement);
        switch (gimple_code(statement)) {
        case GIMPLE_ASSIGN:
            return record_assignment(as_a<gassign *>(statement));
        case GIMPLE_CALL:
            return record_call(as_a<gcall *>(statement));
        case GIMPLE_ASM:
            return record_opaque(as_a<gasm *>(statement));
        case GIMPLE_RETURN:
            return add("LEAVE", 0, {operand(gimple_return_retval(as_a<greturn *>(statement)))});
        case GIMPLE_COND:
        case GIMPLE_LABEL:
        case GIMPLE_NOP:
            return;
        default:
            refuse(gimple_code_name[gimple_code(statement)]);
        }
    }

    // A PHI becomes a local of its own, which each predecessor sets last and the block reads first.
    template <typename visitor> void each_phi(basic_block bb, visitor visit)
    {
        for (gphi_iterator at = gsi_start_nonvirtual_phis(bb); !gsi_end_p(at); gsi_next_nonvirtual_phi(&at))
            visit(at.phi(), local(at.phi(), TREE_TYPE(gimple_phi_result(at.phi()))));
    }

    string record(basic_block bb)
    {
        statements.clear();
        each_phi(bb, [&](gphi *phi, const string &carrier) {
            add("COMPUTE", NOP_EXPR, {operand(gimple_phi_result(phi)), carrier});
        });
        for (gimple_stmt_iterator at = gsi_start_bb(bb); !gsi_end_p(at); gsi_next(&at))
            record(gsi_stmt(at));
        std::vector<edge> ways;
        gcond *test = safe_dyn_cast<gcond *>(last_statement(bb));
        texts compared;
        if (test) {
            ways.resize(2);
            extract_true_false_edges_from_block(bb, &ways[0], &ways[1]);
            compared = {operand(gimple_cond_lhs(test)), operand(gimple_cond_rhs(test))};
        } else if (single_succ_p(bb) && single_succ(bb) != EXIT_BLOCK_PTR_FOR_FN(cfun)) {
            ways = {single_succ_edge(bb)};
        }
        texts successors;
        for (edge way : ways) {
            each_phi(way->dest, [&](gphi *phi, const string &carrier) {
                add("COMPUTE", NOP_EXPR, {carrier, operand(PHI_ARG_DEF_FROM_EDGE(phi, way))});
            });
            successors.push_back(to_string(block_indexes.at(way->dest->index)));
        }
        double frequency = bb->count.to_sreal_scale(ENTRY_BLOCK_PTR_FOR_FN(cfun)->count).to_double();
        return braces({to_string(int64_t(frequency * recording::always)), braces(statements, ",\n  "),
                       braces(successors),
                       to_string(test ? ways[0]->probability.apply(recording::always) : 0),
                       to_string(test ? gimple_cond_code(test) : 0), braces(compared)});
    }
};

struct named_flag {
    int is_set;
    const char *name;
};

string flags_text(tree decl, std::initializer_list<named_flag> flags)
{
    string text = DECL_EXTERNAL(decl) ? "0" : "DEFINED";
    if (DECL_WEAK(decl))
        text += " | WEAK";
    for (const named_flag &flag : flags)
        if (flag.is_set)
            text += string(" | ") + flag.name;
    return text;
}

bool has_attribute(tree decl, const char *name)
{
    return lookup_attribute(name, DECL_ATTRIBUTES(decl));
}

void set_symbol(tree decl, texts fields)
{
    fields.insert(fields.begin(), '"' + name_of(decl) + '"');
    size_t index = index_of_symbol(decl);
    symbol_texts[index] = braces(fields);
}

void record_function(tree decl, const string &blocks)
{
    texts parameters;
    for (tree rest = TYPE_ARG_TYPES(TREE_TYPE(decl)); rest && rest != void_list_node; rest = TREE_CHAIN(rest))
        parameters.push_back(type_text(TREE_VALUE(rest)));
    if (decl_init_priority_lookup(decl) != DEFAULT_INIT_PRIORITY ||
        decl_fini_priority_lookup(decl) != DEFAULT_INIT_PRIORITY)
        refuse("a priority");
    string flags = flags_text(decl, {{true, "FUNCTION"},
                                     {TREE_THIS_VOLATILE(decl), "NO_RETURN"},
                                     {DECL_STATIC_CONSTRUCTOR(decl), "RUNS_AT_START"},
                                     {DECL_STATIC_DESTRUCTOR(decl), "RUNS_AT_END"},
                                     {has_attribute(decl, "cold"), "COLD"},
                                     {has_attribute(decl, "noplt"), "NO_PLT"}});
    set_symbol(decl, {flags, type_text(TREE_TYPE(TREE_TYPE(decl))), braces(parameters), blocks, "0, 0, {}"});
}

void record_variable(tree decl)
{
    tree type = TREE_TYPE(decl);
    int size = std::max<int64_t>(int_size_in_bytes(type), 0);
    texts bytes;
    if (DECL_INITIAL(decl) && !initializer_zerop(DECL_INITIAL(decl))) {
        std::vector<unsigned char> image(size);
        if (native_encode_initializer(DECL_INITIAL(decl), image.data(), size) != size)
            refuse("an initial value with an address in it");
        for (unsigned char byte : image)
            bytes.push_back(to_string(byte));
    }
    string flags = flags_text(decl, {{TREE_READONLY(decl), "READ_ONLY"},
                                     {TREE_THIS_VOLATILE(decl), "VOLATILE"},
                                     {DECL_THREAD_LOCAL_P(decl), "THREAD_LOCAL"}});
    set_symbol(decl, {flags, AGGREGATE_TYPE_P(type) ? "{}" : type_text(type), "{}, {}", to_string(size),
                      to_string(DECL_ALIGN_UNIT(decl)), braces(bytes)});
}

void record_all_but_bodies(void *, void *)
{
    symtab_node *node = nullptr;
    FOR_EACH_SYMBOL (node) {
        input_location = DECL_SOURCE_LOCATION(node->decl);
        if (VAR_P(node->decl))
            record_variable(node->decl);
        else if (!node->definition && (node->address_taken || !fndecl_built_in_p(node->decl)))
            record_function(node->decl, "{}");
    }
}

void write_tables(void *, void *path)
{
    if (seen_error())
        return;
    for (const auto &symbol : symbol_indexes)
        if (symbol_texts[symbol.second].empty())
            refuse(symbol.first.c_str());
    FILE *file = fopen(static_cast<const char *>(path), "w");
    if (file)
        fprintf(file,
                "// Made by the build from %s.\n#include \"recording.h\"\n\nnamespace recording\n{\n"
                "const list<symbol> symbols = %s;\n}\n",
                main_input_filename, braces(symbol_texts, ",\n\n").c_str());
    if (!file || fclose(file))
        fatal_error(UNKNOWN_LOCATION, "cannot write %qs: %m", static_cast<const char *>(path));
}

const pass_data record_data = {GIMPLE_PASS, "*record", OPTGROUP_NONE, TV_NONE, PROP_ssa | PROP_cfg, 0, 0,
                               0,           0};

class record_pass : public gimple_opt_pass
{
  public:
    record_pass() : gimple_opt_pass(record_data, g) {}

    unsigned execute(function *fun) override
    {
        record_function(fun->decl, body_recorder().record());
        return 0;
    }
};

} // namespace

int plugin_init(plugin_name_args *plugin, plugin_gcc_version *)
{
    if (plugin->argc != 1)
        return 1;
    // Inlining is done there and branch hints are probabilities, but nothing has been duplicated or fitted to
    // a processor. The user's compiler goes on from about the same place.
    register_pass_info where = {new record_pass, "retslot", 1, PASS_POS_INSERT_AFTER};
    register_callback(plugin->base_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &where);
    register_callback(plugin->base_name, PLUGIN_ALL_IPA_PASSES_END, record_all_but_bodies, nullptr);
    register_callback(plugin->base_name, PLUGIN_FINISH_UNIT, write_tables, plugin->argv[0].value);
    return 0;
}
