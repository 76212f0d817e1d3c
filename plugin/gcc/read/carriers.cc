#include "carriers.h"

namespace
{

// A guess at the longest expression that aligns or tests an address.
const int most_steps = 8;

bool is_named_number(tree operand)
{
    return operand && TREE_CODE(operand) == SSA_NAME && !virtual_operand_p(operand) && is_number(operand);
}

template <typename visitor> void each_number_used(gimple *statement, visitor visit)
{
    use_operand_p use = nullptr;
    ssa_op_iter operands;
    FOR_EACH_PHI_OR_STMT_USE (use, statement, operands, SSA_OP_USE)
        if (is_named_number(USE_FROM_PTR(use)))
            visit(USE_FROM_PTR(use));
}

template <typename test> bool all_users(tree name, test holds)
{
    imm_use_iterator iterator;
    use_operand_p use = nullptr;
    FOR_EACH_IMM_USE_FAST (use, iterator, name)
        if (!is_gimple_debug(USE_STMT(use)) && !holds(USE_STMT(use)))
            return false;
    return true;
}

bool library_keeps(gimple *call, tree number)
{
    const library_row *row = row_of(gimple_call_fndecl(call));
    for (unsigned i = 0; i < gimple_call_num_args(call); i++)
        if (gimple_call_arg(call, i) == number && row_keeps_number(row, i))
            return true;
    return false;
}

// A comparison keeps one bit, and floating-point arithmetic rounds.
bool keeps_bits(gimple *computation)
{
    if (!is_gimple_assign(computation))
        return true;
    tree_code code = gimple_assign_rhs_code(computation);
    return TREE_CODE_CLASS(code) != tcc_comparison &&
           !(TREE_CODE_CLASS(code) == tcc_binary && code != COMPLEX_EXPR &&
             FLOAT_TYPE_P(TREE_TYPE(gimple_assign_lhs(computation))));
}

bool only_moves(gimple *computation)
{
    return is_a<gphi *>(computation) || gimple_assign_ssa_name_copy_p(computation) ||
           (gimple_assign_cast_p(computation) && !FLOAT_TYPE_P(TREE_TYPE(gimple_assign_rhs1(computation))));
}

bool keeps_low_byte(gimple *computation)
{
    tree mask = is_gimple_assign(computation) ? gimple_assign_rhs2(computation) : NULL_TREE;
    return mask && gimple_assign_rhs_code(computation) == BIT_AND_EXPR && TREE_CODE(mask) == INTEGER_CST &&
           uint8_t(TREE_INT_CST_LOW(mask)) == UINT8_MAX;
}

// Whether a product with FACTOR may be a shift. One with a sign, or with the base of a numeral, is not.
bool may_shift(tree factor)
{
    const int largest_base = 36;
    if (TREE_CODE(factor) == INTEGER_CST)
        return wi::popcount(wi::abs(wi::to_wide(factor))) == 1 && !integer_minus_onep(factor);
    extent range = number_extent(factor);
    return range.low < -largest_base || range.high > largest_base;
}

// Whether COMPUTATION may move bits to the upper half of a wide number.
bool may_join(gimple *computation)
{
    tree type = TREE_TYPE(gimple_get_lhs(computation));
    if (is_narrow(type) || is_a<gphi *>(computation))
        return false;
    if (!is_gimple_assign(computation) || !(INTEGRAL_TYPE_P(type) || SCALAR_FLOAT_TYPE_P(type)))
        return true;
    switch (gimple_assign_rhs_code(computation)) {
    CASE_CONVERT:
    case SSA_NAME:
    case FLOAT_EXPR:
    case FIX_TRUNC_EXPR:
    case COND_EXPR:
    case MIN_EXPR:
    case MAX_EXPR:
    case ABS_EXPR:
    case NEGATE_EXPR:
    case PLUS_EXPR:
    case MINUS_EXPR:
    case TRUNC_DIV_EXPR:
    case TRUNC_MOD_EXPR:
    case RSHIFT_EXPR:
    case BIT_NOT_EXPR:
    case BIT_AND_EXPR:
    case BIT_IOR_EXPR:
    case BIT_XOR_EXPR:
        return false;
    case MULT_EXPR:
        return may_shift(gimple_assign_rhs2(computation)) &&
               (TREE_CODE(gimple_assign_rhs2(computation)) == INTEGER_CST ||
                may_shift(gimple_assign_rhs1(computation)));
    default:
        return true;
    }
}

// For a STATEMENT that does more than compute: whether it may keep NAME's bits, or make a pointer of them.
bool gives_away(gimple *statement, tree name)
{
    switch (gimple_code(statement)) {
    case GIMPLE_COND:
    case GIMPLE_SWITCH:
        return false;
    case GIMPLE_RETURN:
        return !MAIN_NAME_P(DECL_NAME(cfun->decl)) || cgraph_node::get(cfun->decl)->callers;
    case GIMPLE_CALL:
        return !calls_known_library(statement) || library_keeps(statement, name);
    case GIMPLE_ASSIGN:
        if (gimple_assign_rhs_code(statement) == POINTER_PLUS_EXPR)
            return TREE_CODE(gimple_assign_rhs1(statement)) == INTEGER_CST;
        // In a reference, it is an index, unless it is the base.
        return !gimple_assign_single_p(statement) ||
               get_base_address(gimple_assign_rhs1(statement)) == name ||
               !(gimple_vuse(statement) || gimple_assign_rhs_code(statement) == ADDR_EXPR);
    default:
        return true;
    }
}

// Whether the numbers in PENDING, which were loaded from VARIABLE, matter only to VARIABLE itself.
bool keeps_to_itself(tree variable, std::vector<tree> pending, budget *work)
{
    hash_set<tree> seen;
    while (!pending.empty()) {
        tree name = pending.back();
        pending.pop_back();
        auto is_harmless = [&](gimple *user) {
            if (!budget_spend(work, 1))
                return false;
            if (!only_computes(user))
                return !gives_away(user, name) ||
                       (gimple_assign_single_p(user) && gimple_assign_lhs(user) == variable);
            if (keeps_bits(user))
                pending.push_back(gimple_get_lhs(user));
            return true;
        };
        if (!is_named_number(name) || (!seen.add(name) && !all_users(name, is_harmless)))
            return false;
    }
    return true;
}

// Adds the global numbers whose values FUNCTION may give away.
void find_unsealed(function_id function, hash_set<tree> &unsealed)
{
    function_scope scope(function);
    std::map<unsigned, std::pair<tree, std::vector<tree>>> loads;
    budget work = budget_for(num_ssa_names);
    for (gimple *load : statements_where([](gimple *any) { return gimple_assign_load_p(any); })) {
        tree variable = get_base_address(gimple_assign_rhs1(load));
        if (VAR_P(variable) && is_global_var(variable) && is_number(variable)) {
            loads[DECL_UID(variable)].first = variable;
            loads[DECL_UID(variable)].second.push_back(gimple_assign_lhs(load));
        }
    }
    // A call can load one too, as a struct that it passes.
    for (gimple *other :
         statements_where([](gimple *any) { return gimple_vuse(any) && !is_gimple_assign(any); }))
        walk_stmt_load_store_ops(
            other, &unsealed,
            [](gimple *, tree base, tree, void *set) {
                static_cast<hash_set<tree> *>(set)->add(get_base_address(base));
                return false;
            },
            nullptr);
    for (auto &of : loads)
        if (!keeps_to_itself(of.second.first, of.second.second, &work))
            unsealed.add(of.second.first);
}

// Whether VARIABLE is a number, such as a counter or a checksum, whose value ends only in tests and in text.
bool is_sealed(tree variable, global_numbers &known)
{
    varpool_node *node = varpool_node::get(variable);
    if (!unit->after_inlining || !node || !is_number(variable) || TREE_ADDRESSABLE(variable) ||
        TREE_THIS_VOLATILE(variable) || !node->all_refs_explicit_p() || node->alias || node->has_aliases_p())
        return false;
    // All of them first, since loading a body reorders the references.
    std::vector<tree> readers;
    ipa_ref *reference = nullptr;
    for (unsigned i = 0; node->iterate_referring(i, reference); i++) {
        cgraph_node *user = dyn_cast<cgraph_node *>(reference->referring);
        if (!user || reference->use == IPA_REF_ADDR)
            return false;
        if (reference->use == IPA_REF_LOAD)
            readers.push_back((user->inlined_to ? user->inlined_to : user)->decl);
    }
    for (tree reader : readers) {
        if (!find_defined(reader) || known.unsealed.contains(variable))
            return false;
        if (!known.readers.add(reader)) {
            push_cfun(nullptr);
            find_unsealed(find_defined(reader), known.unsealed);
            pop_cfun();
        }
    }
    return !known.unsealed.contains(variable);
}

bool is_constant_below(tree operand, unsigned limit)
{
    return TREE_CODE(operand) == INTEGER_CST && tree_fits_uhwi_p(operand) && tree_to_uhwi(operand) < limit;
}

// A mask that changes other bits could pick out each in turn.
bool changes_only_ends(const wide_int &changed)
{
    const unsigned address_bits = 48;
    return (wi::zext(changed, address_bits) & -int64_t{page_bytes}) == 0;
}

// Whether STATEMENT keeps an address as it is, or moves it by a constant or to a boundary.
bool adjusts_address(gimple *statement)
{
    if (!is_gimple_assign(statement) || !INTEGRAL_TYPE_P(TREE_TYPE(gimple_assign_lhs(statement))))
        return false;
    tree operand = gimple_assign_rhs2(statement);
    switch (gimple_assign_rhs_code(statement)) {
    CASE_CONVERT:
    case SSA_NAME:
        return TREE_CODE(gimple_assign_lhs(statement)) == SSA_NAME;
    case PLUS_EXPR:
    case MINUS_EXPR:
        // More could lead from NULL to a fixed mapping.
        return TREE_CODE(operand) == INTEGER_CST && wi::leu_p(wi::abs(wi::to_wide(operand)), page_bytes);
    case BIT_AND_EXPR:
        return TREE_CODE(operand) == INTEGER_CST && changes_only_ends(~wi::to_wide(operand));
    case BIT_IOR_EXPR:
        return TREE_CODE(operand) == INTEGER_CST && changes_only_ends(wi::to_wide(operand));
    default:
        return false;
    }
}

bool is_plain_bound(tree operand)
{
    return TREE_CODE(operand) == INTEGER_CST || own_pointer(operand);
}

bool only_tests_address(gimple *user)
{
    if (gcond *test = dyn_cast<gcond *>(user))
        return is_plain_bound(gimple_cond_lhs(test)) && is_plain_bound(gimple_cond_rhs(test));
    if (!is_gimple_assign(user) || TREE_CODE(gimple_assign_lhs(user)) != SSA_NAME)
        return false;
    tree_code code = gimple_assign_rhs_code(user);
    if (TREE_CODE_CLASS(code) == tcc_comparison)
        return is_plain_bound(gimple_assign_rhs1(user)) && is_plain_bound(gimple_assign_rhs2(user));
    if (CONVERT_EXPR_CODE_P(code))
        return POINTER_TYPE_P(TREE_TYPE(gimple_assign_lhs(user))) ||
               int_size_in_bytes(TREE_TYPE(gimple_assign_lhs(user))) == 1;
    return (code == BIT_AND_EXPR && is_constant_below(gimple_assign_rhs2(user), page_bytes)) ||
           (code == TRUNC_MOD_EXPR && is_constant_below(gimple_assign_rhs2(user), page_bytes + 1) &&
            integer_pow2p(gimple_assign_rhs2(user)));
}

bool keeps_hidden(tree name, int steps)
{
    return steps && all_users(name, [&](gimple *user) {
               bool negates = is_gimple_assign(user) && gimple_assign_rhs_code(user) == NEGATE_EXPR;
               return only_tests_address(user) || ((adjusts_address(user) || negates) &&
                                                   keeps_hidden(gimple_assign_lhs(user), steps - 1));
           });
}

// The low bits of an address carry no more than any small number does.
bool takes_low_bits(gimple *statement)
{
    return is_gimple_assign(statement) && gimple_assign_rhs2(statement) && only_tests_address(statement) &&
           own_pointer(gimple_assign_rhs1(statement));
}

} // namespace

bool calls_known_library(gimple *statement)
{
    tree decl = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
    return row_of(decl) || (decl && is_library(decl) && allocator_named(symbol_of(decl)));
}

bool only_computes(gimple *statement)
{
    if (!is_named_number(gimple_get_lhs(statement)) || gimple_vuse(statement))
        return false;
    gcall *call = dyn_cast<gcall *>(statement);
    if (call && !gimple_call_internal_p(call) && !gimple_call_builtin_p(call))
        return false;
    for (unsigned i = call ? 0 : 1;
         !is_a<gphi *>(statement) && i < (call ? gimple_call_num_args(call) : gimple_num_ops(statement));
         i++) {
        tree operand = call ? gimple_call_arg(call, i) : gimple_op(statement, i);
        // A view of a constant address is a number too.
        if (!is_number(operand) || (handled_component_p(operand) && !is_number(get_base_address(operand))))
            return false;
    }
    tree pointer = NULL_TREE;
    ssa_op_iter operands;
    if (!is_a<gphi *>(statement))
        FOR_EACH_SSA_TREE_OPERAND (pointer, statement, operands, SSA_OP_USE)
            if (!is_number(pointer))
                return false;
    return true;
}

bool is_shown(tree name)
{
    const size_t most_names = 32; // A guess: a few casts and merges.
    std::vector<tree> names = {name};
    auto shows_nothing = [&](gimple *user) {
        if (only_computes(user) && (only_moves(user) || keeps_low_byte(user)) &&
            !std::count(names.begin(), names.end(), gimple_get_lhs(user)))
            names.push_back(gimple_get_lhs(user));
        return names.size() <= most_names && !(calls_known_library(user) && gimple_vdef(user));
    };
    for (size_t next = 0; next < names.size(); next++)
        if (!all_users(names[next], shows_nothing))
            return true;
    return false;
}

bool keeps_address_hidden(tree name)
{
    return INTEGRAL_TYPE_P(TREE_TYPE(name)) && keeps_hidden(name, most_steps);
}

tree own_pointer(tree name)
{
    for (int step = 0;
         step < most_steps && TREE_CODE(name) == SSA_NAME && adjusts_address(SSA_NAME_DEF_STMT(name)); step++)
        name = gimple_assign_rhs1(SSA_NAME_DEF_STMT(name));
    return POINTER_TYPE_P(TREE_TYPE(name)) && TREE_CODE(name) != INTEGER_CST ? name : NULL_TREE;
}

carriers::carriers(global_numbers &globals) : globals(globals), numbers(num_ssa_names)
{
    std::vector<tree> pending;
    for (gimple *statement : all_statements())
        if (!only_computes(statement) && !stores_in_vain(statement))
            each_number_used(statement, [&](tree name) {
                if (gives_away(statement, name))
                    add(name, pending);
            });
    while (!pending.empty()) {
        tree result = pending.back();
        gimple *definition = SSA_NAME_DEF_STMT(result);
        pending.pop_back();
        if (SSA_NAME_IS_DEFAULT_DEF(result) || !only_computes(definition) || !keeps_bits(definition) ||
            takes_low_bits(definition))
            continue;
        each_number_used(definition, [&](tree operand) {
            add(operand, pending);
            uint32_t from = root_of(SSA_NAME_VERSION(operand));
            uint32_t to = root_of(SSA_NAME_VERSION(result));
            numbers[from].parent = to;
            numbers[to].is_shared = true;
            numbers[to].is_computed |= numbers[from].is_computed || !only_moves(definition);
            numbers[to].is_joined |= numbers[from].is_joined || may_join(definition);
        });
    }
}

void carriers::add(tree name, std::vector<tree> &pending)
{
    if (!numbers[SSA_NAME_VERSION(name)].parent) {
        numbers[SSA_NAME_VERSION(name)].parent = SSA_NAME_VERSION(name);
        pending.push_back(name);
    }
}

uint32_t carriers::root_of(uint32_t version) const
{
    while (numbers[version].parent != version)
        version = numbers[version].parent = numbers[numbers[version].parent].parent;
    return version;
}

ir_value carriers::value_of(tree name) const
{
    return numbers[SSA_NAME_VERSION(name)].parent ? value_of_name(ssa_name(root_of(SSA_NAME_VERSION(name))))
                                                  : ir_value{IR_NONE};
}

void carriers::each_shared(const std::function<void(ir_value, bool, bool)> &visit) const
{
    for (uint32_t version = 1; version < numbers.size(); version++)
        if (numbers[version].parent == version && numbers[version].is_shared)
            visit(value_of_name(ssa_name(version)), numbers[version].is_computed, numbers[version].is_joined);
}

bool carriers::stores_in_vain(gimple *statement)
{
    tree variable = gimple_assign_single_p(statement) ? gimple_assign_lhs(statement) : NULL_TREE;
    if (!variable || !VAR_P(variable) || !is_global_var(variable))
        return false;
    if (!globals.sealed.get(variable))
        globals.sealed.put(variable, is_sealed(variable, globals));
    return *globals.sealed.get(variable);
}
