// One function's summary and plan, side by side.
#ifndef UNHEAP_PLANNED_H
#define UNHEAP_PLANNED_H

#include "write.h"

class planned
{
  public:
    planned(const plan &whole, function_id id)
        : id(id), summary(whole.analysis->summaries[id]), plan(whole.of[id]),
          has_high_permits(whole.has_high_permits), analysis(*whole.analysis)
    {
    }

    const function_id id;
    const struct summary &summary;
    const function_plan &plan;
    const bool has_high_permits;

    const site_plan &plan_of(const site *site) const
    {
        return plan.sites.at[site - summary.sites.at];
    }

    const placement &place_of(const site *site) const
    {
        return plan_of(site).place;
    }

    const step_plan &plan_of(const step &step) const
    {
        return plan.steps.at[&step - summary.steps.at];
    }

    const route &route_of(const step &step) const
    {
        return plan_of(step).route;
    }

    const step &step_of(const site *site) const
    {
        return *site_step(&summary, site);
    }

    const site *sites_of(const step &step) const
    {
        return summary.sites.at + step.first_site;
    }

    bool has_own_bytes(const site *site) const
    {
        return place_of(site).storage == STORAGE_BYTES;
    }

    bool is_constructor(function_id function) const
    {
        return analysis.summaries[function].constructed_blocks;
    }

    bool is_reentrant() const
    {
        return analysis.calls->nodes[id].reentrant;
    }

    const ir_table &table(table_id table) const
    {
        return analysis.facts->tables.at[table];
    }

  private:
    const struct analysis &analysis;
};

#endif
