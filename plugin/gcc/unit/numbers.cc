#include "numbers.h"

#include "statements.h"

namespace
{

// A guess: enough for an index that is adjusted, widened and scaled. Each level may double the work.
const int deepest_expression = 5;
// A guess too: enough for two nested conditions.
const unsigned widest_merge = 3;

bool is_followed(tree number)
{
    return INTEGRAL_TYPE_P(TREE_TYPE(number)) && TYPE_PRECISION(TREE_TYPE(number)) <= WIDEST_INTEGER;
}

integer_type type_of(tree number)
{
    tree type = TREE_TYPE(number);
    return {TYPE_PRECISION(type), !TYPE_UNSIGNED(type), !TYPE_OVERFLOW_UNDEFINED(type)};
}

int64_t value_of(const wide_int &bits, const integer_type &type)
{
    return offset_int::from(bits, type.is_signed || type.bits == WIDEST_INTEGER ? SIGNED : UNSIGNED)
        .to_shwi();
}

// A number that leaves a loop gets a new name, in a merge of one.
gassign *definition_of(tree name)
{
    gimple *definition = SSA_NAME_DEF_STMT(name);
    for (int step = 0;
         step < deepest_expression && is_a<gphi *>(definition) && gimple_phi_num_args(definition) == 1 &&
         TREE_CODE(gimple_phi_arg_def(definition, 0)) == SSA_NAME;
         step++)
        definition = SSA_NAME_DEF_STMT(gimple_phi_arg_def(definition, 0));
    return dyn_cast<gassign *>(definition);
}

integers evaluate(tree number, int depth);

integers evaluate_definition(gassign *definition, int depth)
{
    integer_type type = type_of(gimple_assign_lhs(definition));
    tree left = gimple_assign_rhs1(definition);
    tree right = gimple_assign_rhs2(definition);
    if (!is_followed(left))
        return integers_of(type);
    switch (gimple_assign_rhs_code(definition)) {
    CASE_CONVERT:
    case SSA_NAME:
    case INTEGER_CST:
        return integers_convert(evaluate(left, depth), type);
    case PLUS_EXPR:
        return integers_add(evaluate(left, depth), evaluate(right, depth), type);
    case MINUS_EXPR:
        return integers_subtract(evaluate(left, depth), evaluate(right, depth), type);
    case NEGATE_EXPR:
        return integers_subtract(integers_between(0, 0), evaluate(left, depth), type);
    case MULT_EXPR:
        return integers_multiply(evaluate(left, depth), evaluate(right, depth), type);
    case LSHIFT_EXPR:
        // GCC lets even a signed number wrap when it is shifted.
        type.wraps = true;
        if (tree_fits_uhwi_p(right) && tree_to_uhwi(right) < type.bits - 1) {
            int64_t factor = int64_t{1} << tree_to_uhwi(right);
            return integers_multiply(evaluate(left, depth), integers_between(factor, factor), type);
        }
        return integers_of(type);
    default:
        return integers_of(type);
    }
}

integers evaluate_merge(gphi *merge, int depth)
{
    integers values = evaluate(gimple_phi_arg_def(merge, 0), depth);
    for (unsigned i = 1; i < gimple_phi_num_args(merge); i++)
        values = integers_join(values, evaluate(gimple_phi_arg_def(merge, i), depth));
    return values;
}

integers evaluate(tree number, int depth)
{
    integer_type type = type_of(number);
    if (TREE_CODE(number) == INTEGER_CST) {
        int64_t value = value_of(wi::to_wide(number), type);
        return integers_between(value, value);
    }
    if (TREE_CODE(number) != SSA_NAME)
        return integers_of(type);
    gassign *definition = definition_of(number);
    integers values = definition && depth ? evaluate_definition(definition, depth - 1) : integers_of(type);
    gphi *merge = dyn_cast<gphi *>(SSA_NAME_DEF_STMT(number));
    if (!definition && merge && depth && gimple_phi_num_args(merge) - 1 < widest_merge &&
        gimple_bb(merge)->loop_father->header != gimple_bb(merge))
        values = evaluate_merge(merge, depth - 1);
    wide_int low;
    wide_int high;
    // A range that spans the sign bit comes out empty, and so says nothing.
    return known_range(number, &low, &high)
               ? integers_within(values, value_of(low, type), value_of(high, type))
               : values;
}

// The stride by which variable indexes move a reference.
int64_t stride_of(tree reference)
{
    int64_t stride = 0;
    for (; handled_component_p(reference); reference = TREE_OPERAND(reference, 0)) {
        tree_code code = TREE_CODE(reference);
        if (code == COMPONENT_REF && TREE_CODE(component_ref_field_offset(reference)) != INTEGER_CST)
            return 1;
        if (code != ARRAY_REF && code != ARRAY_RANGE_REF)
            continue;
        tree size = array_ref_element_size(reference);
        if (!tree_fits_shwi_p(size))
            return 1;
        if (TREE_CODE(TREE_OPERAND(reference, 1)) != INTEGER_CST)
            stride = gcd(stride, tree_to_shwi(size));
    }
    return stride;
}

// How far REFERENCE moves if each of its variable indexes grows by one.
int64_t one_past(tree reference)
{
    int64_t bytes = 0;
    for (; handled_component_p(reference); reference = TREE_OPERAND(reference, 0))
        if (TREE_CODE(reference) == ARRAY_REF && TREE_CODE(TREE_OPERAND(reference, 1)) != INTEGER_CST &&
            tree_fits_shwi_p(array_ref_element_size(reference)))
            bytes = smaller(EXTENT_FAR,
                            bytes + smaller(EXTENT_FAR, tree_to_shwi(array_ref_element_size(reference))));
    return bytes;
}

// Where pointers may wrap, two huge offsets can make a small one in either direction.
extent as_pointers_wrap(const extent &offset)
{
    bool is_huge = offset.low <= -EXTENT_FAR || offset.high >= EXTENT_FAR;
    return is_huge && flag_wrapv_pointer ? extent_any() : offset;
}

} // namespace

extent number_extent(tree number)
{
    return is_followed(number) ? integers_as_extent(evaluate(number, deepest_expression)) : extent_any();
}

extent offset_extent(tree number)
{
    return as_pointers_wrap(number_extent(number));
}

extent step_extent(tree pointer, tree bytes)
{
    extent offset = offset_extent(bytes);
    int64_t element = int_size_in_bytes(TREE_TYPE(TREE_TYPE(pointer)));
    gassign *definition = TREE_CODE(bytes) == SSA_NAME ? definition_of(without_copies(bytes)) : nullptr;
    bool is_index = definition && gimple_assign_rhs_code(definition) == MULT_EXPR &&
                    RECORD_OR_UNION_TYPE_P(TREE_TYPE(TREE_TYPE(pointer))) && element > 0 &&
                    element < EXTENT_FAR >> 10 && tree_fits_shwi_p(gimple_assign_rhs2(definition)) &&
                    tree_to_shwi(gimple_assign_rhs2(definition)) == element;
    if (!is_index || flag_wrapv_pointer || offset.stride % element == 0)
        return offset;
    return extent_widen(extent_between(0, element, element), extent_between(-element, 2 * element, element));
}

reference_parts split_reference(tree reference)
{
    poly_int64 start = 0;
    poly_int64 size = 0;
    poly_int64 reach = 0;
    reference_parts parts = {};
    parts.base = get_ref_base_and_extent(reference, &start, &size, &reach, &parts.reversed);
    int64_t low = start.to_constant() >> LOG2_BITS_PER_UNIT;
    parts.first_bit = start.to_constant() & (BITS_PER_UNIT - 1);
    parts.bits = size.to_constant();
    parts.size =
        parts.bits < 0 ? EXTENT_FAR : smaller(EXTENT_FAR, CEIL(parts.first_bit + parts.bits, BITS_PER_UNIT));
    int64_t stride = stride_of(reference);
    parts.past_end = extent_between(0, one_past(reference), stride);
    if (known_eq(size, reach) && parts.bits >= 0)
        parts.offset = extent_exactly(low);
    else if (known_size_p(reach) && parts.bits >= 0 && known_ge(reach, size))
        parts.offset = extent_between(low, low + (reach.to_constant() - parts.bits) / BITS_PER_UNIT, stride);
    else if (low == 0 && stride == 0)
        parts.offset = extent_any();
    else
        parts.offset = extent_between(low, EXTENT_FAR, stride);
    if (TREE_CODE(parts.base) == MEM_REF)
        parts.offset =
            extent_add(as_pointers_wrap(parts.offset),
                       as_pointers_wrap(extent_exactly(int_cst_value(TREE_OPERAND(parts.base, 1)))));
    parts.offset = as_pointers_wrap(parts.offset);
    return parts;
}
