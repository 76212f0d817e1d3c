// The C type of a block, as far as the variables that hold it and the accesses to it show.
#include "body_reader.h"

namespace
{

// Guesses: a type shows within the first few uses, or not at all.
const size_t most_names = 16;
const int most_uses = 32;

tree pointee(tree pointer_type)
{
    tree type = POINTER_TYPE_P(pointer_type) ? TREE_TYPE(pointer_type) : NULL_TREE;
    return type && !VOID_TYPE_P(type) && !FUNC_OR_METHOD_TYPE_P(type) ? type : NULL_TREE;
}

tree accessed_type(tree reference, tree pointer)
{
    while (handled_component_p(reference))
        reference = TREE_OPERAND(reference, 0);
    bool direct = TREE_CODE(reference) == MEM_REF && TREE_OPERAND(reference, 0) == pointer;
    return direct ? pointee(TREE_TYPE(TREE_OPERAND(reference, 1))) : NULL_TREE;
}

// Empty if the type has no name that is left.
std::string spelling(tree type)
{
    tree name = TYPE_NAME(type);
    if (name && TREE_CODE(name) == TYPE_DECL && DECL_NAME(name) &&
        (DECL_ORIGINAL_TYPE(name) || !RECORD_OR_UNION_TYPE_P(type)))
        return IDENTIFIER_POINTER(DECL_NAME(name));
    if (POINTER_TYPE_P(type)) {
        std::string target = spelling(TREE_TYPE(type));
        return target.empty() ? target : target + (target.back() == '*' ? "*" : " *");
    }
    if (TREE_CODE(type) == ARRAY_TYPE)
        return spelling(TREE_TYPE(type));
    if (!name || !TYPE_IDENTIFIER(type))
        return "";
    const char *keyword = TREE_CODE(type) == RECORD_TYPE     ? "struct "
                          : TREE_CODE(type) == UNION_TYPE    ? "union "
                          : TREE_CODE(type) == ENUMERAL_TYPE ? "enum "
                                                             : "";
    return keyword + std::string(IDENTIFIER_POINTER(TYPE_IDENTIFIER(type)));
}

} // namespace

tree allocated_type(gimple *call)
{
    tree result = gimple_call_lhs(call);
    if (!result || TREE_CODE(result) != SSA_NAME)
        return NULL_TREE;
    std::vector<tree> names = {result};
    tree hinted = NULL_TREE;
    for (size_t next = 0; next < names.size() && next < most_names; next++) {
        tree name = names[next];
        if (tree declared = pointee(TREE_TYPE(name)))
            return declared;
        std::vector<gimple *> users;
        imm_use_iterator iterator;
        use_operand_p use = nullptr;
        FOR_EACH_IMM_USE_FAST (use, iterator, name)
            if (!is_gimple_debug(USE_STMT(use)))
                users.push_back(USE_STMT(use));
        users.resize(std::min<size_t>(users.size(), most_uses));
        for (auto user = users.rbegin(); user != users.rend(); ++user) {
            tree target = gimple_get_lhs(*user);
            bool marks = is_gimple_call(*user) && gimple_call_fndecl(*user) &&
                         is_must_remove(gimple_call_fndecl(*user));
            if (target && (gimple_code(*user) == GIMPLE_PHI || gimple_assign_ssa_name_copy_p(*user) || marks))
                names.push_back(target);
            else if (hinted || !gimple_assign_single_p(*user))
                continue;
            else if (gimple_assign_rhs1(*user) == name)
                hinted = pointee(TREE_TYPE(target));
            else if (!(hinted = accessed_type(target, name)))
                hinted = accessed_type(gimple_assign_rhs1(*user), name);
        }
    }
    return hinted;
}

const char *spell_type(tree type)
{
    std::string text = spelling(type);
    return text.empty() ? nullptr : arena_format("%s", text.c_str());
}
