/* Writes a function's plan for dumps. Steps and sites have the numbers that they have in its summary. */
#include "plan.h"

#include <inttypes.h>

static void print_site(FILE *out, uint32_t index, const struct site_plan *site)
{
    static const char *const storages[] = {"none", "bytes", "pool", "callers-pool"};
    fprintf(out, "    site %u home=%s storage=%s", index, unheap_home_name(site->home),
            storages[site->place.storage]);
    if (site->place.storage == STORAGE_BYTES)
        fprintf(out, " capacity=%" PRId64, site->place.capacity);
    fprintf(out, "%s%s%s", site->place.tests_size ? " tests-size" : "", site->shared ? " shared" : "",
            site->certain ? " certain" : "");
    reason_print(out, site->place.why);
    fputc('\n', out);
}

static void print_step(FILE *out, uint32_t index, const struct step_plan *step)
{
    static const char *const pools[] = {"", " pool=own", " pool=shared"};
    fprintf(out, "  step %u%s", index, pools[step->route.pool]);
    for (int bit = 0; bit < PERMIT_BITS; bit++) {
        const struct permit *permit = &step->route.permits[bit];
        if (permit->granted)
            fprintf(out, " permit=%d%s", bit, permit->needs_hooks ? " if-hooks-hold" : "");
        if (permit->granted && permit->needs_bits)
            fprintf(out, " if-received=%#x", permit->needs_bits);
    }
    fprintf(out, "%s%s\n", step->tears_down ? " tears-down" : "", step->inlined ? " inlined" : "");
}

void plan_print(FILE *out, const struct plan *plan, function_id function)
{
    const struct function_plan *own = &plan->of[function];
    const struct summary *summary = &plan->analysis->summaries[function];
    if (!own->steps.count && !plan->scalars->of[function].sites.count)
        return;
    fprintf(out, "plan %s bytes=%" PRId64 " pool-bytes=%" PRId64 "%s%s\n",
            facts_function(plan->analysis->facts, function)->symbol, own->bytes, own->pool_bytes,
            own->checked ? " checked" : "", own->receives_pool ? " receives-pool" : "");
    EACH (site, plan->scalars->of[function].sites)
        fprintf(out, "  scalars home=%s size=%" PRId64 " pieces=%u\n", unheap_home_name(site->home),
                site->size, site->piece_count);
    EACH (step, summary->steps) {
        uint32_t index = (uint32_t)(step - summary->steps.at);
        print_step(out, index, &own->steps.at[index]);
        for (uint32_t i = step->first_site; i < step->first_site + step->site_count; i++)
            print_site(out, i, &own->sites.at[i]);
    }
}
