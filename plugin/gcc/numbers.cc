#include "numbers.h"

namespace
{

const int deepest_expression = 5;
const unsigned pointer_bits = 64;

extent range_of(tree name)
{
    tree type = TREE_TYPE(name);
    wide_int low = wi::min_value(TYPE_PRECISION(type), TYPE_SIGN(type));
    wide_int high = wi::max_value(TYPE_PRECISION(type), TYPE_SIGN(type));
    known_range(name, &low, &high);
    signop sign = TYPE_PRECISION(type) == pointer_bits ? SIGNED : TYPE_SIGN(type);
    int64_t from = offset_int::from(low, sign).to_shwi();
    int64_t to = offset_int::from(high, sign).to_shwi();
    return from <= to ? extent_between(from, to, 1) : extent_any();
}

extent evaluate(tree number, int depth);

extent evaluate_definition(gassign *definition, int depth)
{
    tree type = TREE_TYPE(gimple_assign_lhs(definition));
    tree left = gimple_assign_rhs1(definition);
    tree right = gimple_assign_rhs2(definition);
    tree_code code = gimple_assign_rhs_code(definition);
    // A narrow number that wraps is not what the arithmetic says. A wide one is the same offset either way.
    bool wide = TYPE_PRECISION(type) == pointer_bits;
    if (code == SSA_NAME || code == INTEGER_CST)
        return evaluate(left, depth);
    if (CONVERT_EXPR_CODE_P(code) && wide)
        return evaluate(left, depth);
    if (!wide && !TYPE_OVERFLOW_UNDEFINED(type))
        return extent_any();
    switch (code) {
    case PLUS_EXPR:
        return extent_add(evaluate(left, depth), evaluate(right, depth));
    case NEGATE_EXPR:
        return extent_scale(evaluate(left, depth), -1);
    case MULT_EXPR:
        return TREE_CODE(right) == INTEGER_CST ? extent_scale(evaluate(left, depth), int_cst_value(right))
                                               : extent_any();
    case LSHIFT_EXPR:
        if (tree_fits_uhwi_p(right) && tree_to_uhwi(right) < pointer_bits / 2)
            return extent_scale(evaluate(left, depth), int64_t{1} << tree_to_uhwi(right));
        return extent_any();
    default:
        return extent_any();
    }
}

extent evaluate(tree number, int depth)
{
    tree type = TREE_TYPE(number);
    if (!INTEGRAL_TYPE_P(type) || TYPE_PRECISION(type) > pointer_bits)
        return extent_any();
    if (TREE_CODE(number) == INTEGER_CST)
        return extent_exactly(TYPE_PRECISION(type) == pointer_bits ? int_cst_value(number)
                                                                   : wi::to_widest(number).to_shwi());
    if (TREE_CODE(number) != SSA_NAME)
        return extent_any();
    gassign *definition = dyn_cast<gassign *>(SSA_NAME_DEF_STMT(number));
    extent computed = definition && depth ? evaluate_definition(definition, depth - 1) : extent_any();
    return extent_equal(computed, extent_any()) ? range_of(number) : computed;
}

// The step by which variable indexes move a reference.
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

} // namespace

extent number_extent(tree number)
{
    return evaluate(number, deepest_expression);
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
    int64_t stride = parts.stride = stride_of(reference);
    if (known_eq(size, reach) && parts.bits >= 0)
        parts.offset = extent_exactly(low);
    else if (known_size_p(reach) && parts.bits >= 0)
        parts.offset = extent_between(low, low + (reach.to_constant() - parts.bits) / BITS_PER_UNIT, stride);
    else if (low == 0 && stride == 0)
        parts.offset = extent_any();
    else
        parts.offset = extent_between(low, EXTENT_FAR, stride);
    if (TREE_CODE(parts.base) == MEM_REF)
        parts.offset = extent_add(parts.offset, extent_exactly(int_cst_value(TREE_OPERAND(parts.base, 1))));
    return parts;
}
